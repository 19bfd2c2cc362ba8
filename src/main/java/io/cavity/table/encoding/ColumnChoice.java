package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.DateText.Order;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.NumberColumn.Form;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Decides what one column of a training table is: an input of some kind, or none. */
public final class ColumnChoice {
  /**
   * What the user has asked for.
   *
   * @param categorical the columns that are categories, whatever they look like
   * @param numeric those in which every number is a value, whatever it looks like
   */
  public record Rules(
      Set<String> categorical,
      Set<String> numeric,
      Texts texts,
      ScaleRule scale,
      Spellings.Rule spelling) {}

  /**
   * Which columns are read as text.
   *
   * @param given those that are, whatever they look like
   * @param areSought whether others may be
   */
  public record Texts(Set<String> given, boolean areSought) {
    static final Texts NONE = new Texts(Set.of(), false);
  }

  private static final int ROWS_OF_A_POSTCODE = 5;

  private final Column column;
  private final Rules rules;
  private final Consumer<Notice> warnings;
  Optional<Feature> feature = Optional.empty();

  /** Why there is no {@link #feature}. */
  Omission cause = Omission.EMPTY;

  // How many of the cells look like each.
  private int numbers;
  private int dates;
  private int words;

  /** The column stands at this position among so many that could be inputs. */
  ColumnChoice(Column column, int position, int count, Rules rules, Consumer<Notice> warnings) {
    this.column = column;
    this.rules = rules;
    this.warnings = warnings;
    if (rules.categorical.contains(column.name())) {
      takeCategories(levels());
    } else if (rules.texts.given.contains(column.name())) {
      feature = Optional.of(TextFeature.fit(column, false, false));
    } else if (Identifiers.isFrameIndex(column)) {
      leaveOutId(Omission.FRAME_INDEX, "it a name");
    } else if (column.isText() && !isNumeric()) {
      takeText(levels());
    } else {
      takeCells(position == 0 && count > 1, count == 1);
    }
  }

  private boolean isNumeric() {
    return rules.numeric.contains(column.name());
  }

  private void takeCells(boolean leadsOthers, boolean isAlone) {
    for (int row = 0; row < column.size(); row++) {
      if (Double.isNaN(column.plainNumber(row))) {
        count(column.text(row));
      } else {
        numbers++;
      }
    }
    boolean isNamedId = words > 0 && Identifiers.isIdName(column.name());
    if (areMost(dates) && !isNamedId) {
      feature = Optional.of(DateFeature.fit(column, rules.scale, !isNumeric()));
    } else if (words > 0 || !areMost(numbers)) {
      takeWords(isNamedId);
    } else if (isNumeric()) {
      takeNumbers(Form.SIGNED);
    } else if (Identifiers.isRunningNumber(column, leadsOthers, isAlone)) {
      leaveOutId(Omission.RUNNING_NUMBER, "{numeric}");
    } else if (leadsOthers && column.naming() == Column.Naming.BLANK) {
      leaveOutId(Omission.FRAME_INDEX, "it a name");
    } else if (Identifiers.isPostcode(column)) {
      takePostcodes(levels());
    } else {
      takeNumbers(Form.SIGNED);
    }
  }

  private void count(String text) {
    if (column.missing().amongNumbers(text)) {
      return;
    }
    Order order = column.cells().dateOrder();
    if (NumberText.isNumber(text) || NumberText.isInfinity(text)) {
      numbers++;
    } else if (DateText.isDate(text)
        || (order != null && !Double.isNaN(DateText.days(text, order)))) {
      dates++;
    } else {
      words++;
    }
  }

  private boolean areMost(int cells) {
    return cells > 0 && 2L * cells >= numbers + dates + words;
  }

  /** Where few rows share a postcode, all that it tells is that near numbers are near places. */
  private void takePostcodes(DistinctValues levels) {
    if (levels.total() >= ROWS_OF_A_POSTCODE * levels.size()) {
      takeCategories(levels);
      warn(
          Code.ASSUMED_TYPE,
          "is named as postcodes are, and is taken as categories. If it holds quantities, give {numeric}.");
    } else {
      feature = Optional.of(NumberFeature.fit(column, Form.SIGNED, rules.scale, false));
      warn(
          Code.ASSUMED_TYPE,
          "has postcodes that seldom recur, which are taken as numbers. To make them categories, give {categorical}.");
    }
  }

  /**
   * Among numbers a word is an error, which reading the column as numbers reports with its line.
   */
  private void takeWords(boolean isNamedId) {
    DistinctValues levels = levels();
    Vocabulary vocabulary = new Vocabulary(levels);
    if (isNamedId && !isNumeric() && Identifiers.isUniqueText(column, levels)) {
      takeText(levels);
    } else if (vocabulary.isTimes()) {
      vocabulary.refuseMixedClocks(column);
      takeNumbers(Form.TIMES);
    } else if (vocabulary.isMeasures() || (isNumeric() && levels.size() > 0)) {
      takeNumbers(Form.MEASURES);
    } else if (numbers == 0 || words == 0) {
      takeText(levels);
    } else if (vocabulary.isScale()) {
      takeCategories(levels);
      warn(
          Code.ASSUMED_TYPE,
          "mixes numbers and words, and is taken as categories (%s). If a word means no value, name it with {missing}.",
          Words.list(levels.names()));
    } else if (!vocabulary.isSerials() && (areMost(numbers) || vocabulary.isMeasurement())) {
      takeNumbers(Form.SIGNED);
    } else {
      takeText(levels);
    }
  }

  private void takeNumbers(Form form) {
    feature = Optional.of(NumberFeature.fit(column, form, rules.scale, !isNumeric()));
  }

  private void takeText(DistinctValues levels) {
    Vocabulary vocabulary = new Vocabulary(levels);

    Prose prose = new Prose(levels);
    boolean isProse = !vocabulary.isSerials() && prose.isIn(column);
    boolean isUnique = Identifiers.isUniqueText(column, levels);
    if (isProse && rules.texts.areSought) {
      feature =
          Optional.of(
              TextFeature.fit(column, isUnique && !vocabulary.isFreeText(), prose.hasSerials()));

    } else if (vocabulary.isFreeText()) {
      cause = Omission.FREE_TEXT;
      warn(Code.COLUMN_LEFT_OUT, "is free text, and was left out. To use it, give {text}.");
    } else if (isUnique || (vocabulary.isSerials() && 3L * levels.size() >= 2L * levels.total())) {
      leaveOutId(
          levels.size() == levels.total() ? Omission.UNIQUE_TEXT : Omission.NEARLY_UNIQUE_TEXT,
          isProse ? "{text}" : "{categorical} or {text}");
    } else if (Identifiers.areAddresses(levels)) {
      leaveOutId(Omission.ADDRESSES, "{categorical}");
    } else {
      takeCategories(levels);
      List<String> names = levels.names();
      long measured =
          names.stream()
              .filter(name -> name.matches("(?s)\\p{Sc}?\\d.*") || NumberText.isNumber(name))
              .count();
      if (!column.isText() && measured >= 10 && 2 * measured > names.size()) {
        warn(
            Code.ASSUMED_TYPE,
            "is taken as %s categories (%s). If these are quantities, write bare numbers; if not, give {categorical}.",
            names.size(),
            Words.list(names));
      }
    }
  }

  private void takeCategories(DistinctValues levels) {
    if (levels.size() > Limits.CATEGORIES) {
      throw column.refusal(
          Code.PAST_LIMIT,
          "column %s has %s categories, more than the limit of %s. Group them, or leave the column out with {ignore}.",
          levels.size(),
          Limits.CATEGORIES);
    }
    if (levels.size() == 0) {
      return;
    }
    if (levels.size() > Categorical.MOST_LEVELS) {
      warn(
          Code.POOLED_CATEGORIES,
          "has %s categories. The %s most common are kept, and the rest are pooled as one. To leave it out, give {ignore}.",
          levels.size(),
          Categorical.MOST_LEVELS);
    }
    Optional<Feature> binary = BinaryFeature.fit(column, levels, rules.scale);
    feature = binary.or(() -> Optional.of(CategoryFeature.fit(column, levels)));
    levels.firstDoubt().ifPresent(doubt -> warnings.accept(doubt.ofCategories(column)));
    List<String> merged =
        binary.isPresent() && levels.size() > 2 ? levels.names() : levels.firstMerged();
    if (!merged.isEmpty()) {
      warn(
          Code.MERGED_CATEGORIES,
          "has several spellings of one value, among %s. They were merged; {exact-values} keeps them apart.",
          Words.list(merged.stream().map(Place::quote).toList()));
    }
  }

  /** Among codes in capitals, such as EU and APAC, NA is one more. */
  private DistinctValues levels() {
    Spellings.Rule rule = rules.spelling.of(column);
    Map<String, Integer> counts = DistinctValues.counts(column.written().map(rule::name));
    Integer writtenNa = column.missing().isDeclared("NA") ? null : counts.get("NA");
    counts.keySet().removeIf(column::isMissingWord);
    DistinctValues levels = new DistinctValues(counts, rule);
    if (writtenNa == null || !new Vocabulary(levels).isCodes()) {
      return levels;
    }
    counts.put("NA", writtenNa);
    return new DistinctValues(counts, rule);
  }

  private void warn(Code code, String remark, Object... arguments) {
    warnings.accept(column.notice(code, "column %s " + remark, arguments));
  }

  /** The remedy is a piece of a template. */
  private void leaveOutId(Omission why, String remedy) {
    cause = why;
    String template = "left out column %s as an id: it is %s. To use it, give " + remedy + ".";
    warnings.accept(column.notice(Code.COLUMN_LEFT_OUT, template, why));
  }
}
