package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
  private final Consumer<String> warnings;
  private final List<ArffAttribute> attributes = new ArrayList<>();
  private boolean weightReported;

  Arff(Lines lines, Consumer<String> warnings) {
    this.lines = lines;
    this.warnings = warnings;
    String line = lines.next(COMMENT);
    while (line != null && readDeclaration(new ArffTokens(lines, line))) {
      line = lines.next(COMMENT);
    }
    if (line == null || attributes.isEmpty()) {
      throw new InputException(
          lines.source()
              + " lacks the @attribute lines, or the @data line after them, that ARFF needs.");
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
        throw lines.fault("the rows must start on the line after @data.");
      }
      return false;
    }
    if (keyword.equalsIgnoreCase("@attribute")) {
      if (attributes.size() == Limits.COLUMNS) {
        throw lines.fault("more than the limit of " + Limits.COLUMNS + " columns.");
      }
      attributes.add(ArffAttribute.parse(tokens, lines));
    } else if (!keyword.equalsIgnoreCase("@relation")) {
      throw lines.fault(
          "expected @relation, @attribute or @data, not "
              + Words.quote(keyword)
              + ". Start a comment with %, or give --format if this is not ARFF.");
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
    RowBuilder row = new RowBuilder(attributes.size());
    if (tokens.take('{')) {
      readSparse(tokens, row);
    } else {
      readDense(tokens, row);
    }
    passWeight(tokens);
    if (!tokens.atEnd()) {
      throw lines.fault(
          "more values than the "
              + Words.count(attributes.size(), "attribute")
              + ". Put quotes around a value that has a comma or a space.");
    }
    return row.build(lines.number());
  }

  private void readDense(ArffTokens tokens, RowBuilder row) {
    for (int column = 0; column < attributes.size(); column++) {
      if (tokens.atEnd()) {
        throw lines.fault(
            Words.count(column, "value")
                + ", but the file declares "
                + Words.count(attributes.size(), "attribute")
                + ". Write ? for a missing cell.");
      }
      add(attributes.get(column), tokens.value(), row);
    }
  }

  private void readSparse(ArffTokens tokens, RowBuilder row) {
    int column = 0;
    while (!tokens.take('}')) {
      String written = tokens.word("an index or }");
      double index = PlainNumber.parse(written);
      if (!(index >= column && index < attributes.size() && index == Math.rint(index))) {
        throw lines.fault(
            "the index "
                + Words.quote(written)
                + " is out of place. Indices must rise, from 0 to at most "
                + (attributes.size() - 1)
                + ".");
      }
      while (column < index) {
        attributes.get(column++).addOmitted(row);
      }
      add(attributes.get(column++), tokens.value(), row);
    }
    while (column < attributes.size()) {
      attributes.get(column++).addOmitted(row);
    }
  }

  private void add(ArffAttribute attribute, @Nullable String value, RowBuilder row) {
    if (value == null) {
      row.text("");
    } else if (!attribute.add(value, row)) {
      throw lines.fault(
          Words.quote(value)
              + " in column "
              + Words.quote(attribute.heading().name())
              + " is not "
              + attribute.expected()
              + ". Correct it, or write ? for a missing cell.");
    }
  }

  private void passWeight(ArffTokens tokens) {
    if (!tokens.take('{')) {
      return;
    }
    double weight = PlainNumber.parse(tokens.word("the row's weight"));
    if (Double.isNaN(weight) || !tokens.take('}')) {
      throw lines.fault("only a weight such as {2} may follow a row's values.");
    }
    if (weight != 1 && !weightReported) {
      weightReported = true;
      warnings.accept(
          lines.source()
              + ": row weights are not used, so every row counts once; first at line "
              + lines.number()
              + ".");
    }
  }

  @Override
  public char usualDecimalMark() {
    return '.';
  }

  @Override
  public void close() {
    lines.close();
  }
}
