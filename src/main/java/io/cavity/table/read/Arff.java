package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.PlainNumber;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a Weka ARFF file. Smile's parser is not used, because it neither streams nor gives
 * the line of a fault.
 */
final class Arff implements RowSource {
  private static final char COMMENT = '%';
  private static final Pattern DECLARATION = Pattern.compile("(?im)^\\h*+@attribute\\h");

  private final Lines lines;
  private final List<ArffAttribute> attributes = new ArrayList<>();

  private double weight = 1;

  Arff(Lines lines) {
    this.lines = lines;
    String line = lines.next(COMMENT);
    while (line != null && readDeclaration(new ArffTokens(lines, line))) {
      line = lines.next(COMMENT);
    }
    if (line == null || attributes.isEmpty()) {
      throw lines.file.fault(
          Code.BAD_SYNTAX,
          "lacks the @attribute lines, or the @data line after them, that ARFF needs.");
    }
  }

  static boolean recognises(String sample) {
    return DECLARATION.matcher(sample).find()
        || sample.strip().regionMatches(true, 0, "@relation ", 0, 10);
  }

  /** Returns false once the data begin. */
  private boolean readDeclaration(ArffTokens tokens) {
    String keyword = tokens.word("@attribute or @data");
    if (keyword.equalsIgnoreCase("@data")) {
      if (!tokens.atEnd()) {
        throw lines.fault(Code.BAD_SYNTAX, "the rows must start on the line after @data.");
      }
      return false;
    }
    if (keyword.equalsIgnoreCase("@attribute")) {
      if (attributes.size() == Limits.COLUMNS) {
        throw lines.fault(Code.PAST_LIMIT, "more than the limit of %s columns.", Limits.COLUMNS);
      }
      attributes.add(ArffAttribute.parse(tokens, lines));
    } else if (!keyword.equalsIgnoreCase("@relation")) {
      throw lines.fault(
          Code.BAD_SYNTAX,
          "expected @relation, @attribute or @data, not %s. Start a comment with %%, or give {format} if this is not ARFF.",
          Place.quote(keyword));
    }
    return true;
  }

  @Override
  public List<Heading> headings() {
    return attributes.stream().map(ArffAttribute::heading).toList();
  }

  @Override
  public @Nullable Row next() {
    String line = lines.next(COMMENT);
    if (line == null) {
      return null;
    }
    ArffTokens tokens = new ArffTokens(lines, line);
    Object[] cells = tokens.take('{') ? readSparse(tokens) : readDense(tokens);
    weight = tokens.take('{') ? readWeight(tokens) : 1;
    if (!tokens.atEnd()) {
      throw lines.fault(
          Code.WRONG_CELL_COUNT,
          "more values than the %s. Put quotes around a value that has a comma or a space.",
          Words.count(attributes.size(), "attribute"));
    }
    return Row.of(lines.number(), cells);
  }

  private Object[] readDense(ArffTokens tokens) {
    Object[] cells = new Object[attributes.size()];
    for (int column = 0; column < attributes.size(); column++) {
      if (tokens.atEnd()) {
        throw lines.fault(
            Code.WRONG_CELL_COUNT,
            "%s, but the file declares %s. Write ? for a missing cell.",
            Words.count(column, "value"),
            Words.count(attributes.size(), "attribute"));
      }
      cells[column] = cell(attributes.get(column), tokens);
    }
    return cells;
  }

  private Object[] readSparse(ArffTokens tokens) {
    Object[] cells = attributes.stream().map(ArffAttribute::omitted).toArray();
    for (int column = 0; !tokens.take('}'); column++) {
      String written = tokens.word("an index or }");
      double index = PlainNumber.parse(written);
      if (!(index >= column && index < attributes.size() && index == Math.rint(index))) {
        throw lines.fault(
            Code.BAD_SYNTAX,
            "the index %s is out of place. Indices must rise, from 0 to at most %s.",
            Place.quote(written),
            attributes.size() - 1);
      }
      column = (int) index;
      cells[column] = cell(attributes.get(column), tokens);
    }
    return cells;
  }

  private Object cell(ArffAttribute attribute, ArffTokens tokens) {
    String value = tokens.value(attribute.takesPercent());
    Optional<?> cell = value == null ? Optional.of("") : attribute.read().apply(value);
    if (value != null && cell.isEmpty()) {
      throw lines.fault(
          Code.BAD_CELL,
          "%s in column %s is not %s. Correct it, or write ? for a missing cell.",
          Place.quote(value),
          Place.quote(attribute.heading().name()),
          attribute.expected());
    }
    return cell.orElseThrow();
  }

  private double readWeight(ArffTokens tokens) {
    String written = tokens.word("the row's weight");
    double number = PlainNumber.parse(written);
    if (Double.isNaN(number) || !tokens.take('}')) {
      throw lines.fault(Code.BAD_SYNTAX, "only a weight such as {2} may follow a row's values.");
    }
    if (!Limits.isWeight(number)) {
      throw lines.fault(
          Code.BAD_CELL, "%s is not a weight. " + Limits.WEIGHTS, Place.quote(written));
    }
    return number;
  }

  @Override
  public OptionalDouble weight() {
    return OptionalDouble.of(weight);
  }
}
