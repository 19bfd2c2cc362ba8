package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.LeftOut;
import io.cavity.table.LeftOut.Cause;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides, column by column, what the inputs of a training table are. */
public final class InputChoice {
  private final ScaleRule rule;
  private final Consumer<Notice> warnings;
  private final List<FittedFeature> features = new ArrayList<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private @Nullable String detectedId;

  /** From the labelled rows of the columns that the schema gives no other role. */
  public InputChoice(
      Place source,
      List<Column> columns,
      Set<String> categorical,
      ScaleRule rule,
      Consumer<Notice> warnings) {
    this.rule = rule;
    this.warnings = warnings;
    for (Column column : columns) {
      boolean leadsOthers = columns.size() > 1 && column.name().equals(columns.get(0).name());
      add(column, categorical.contains(column.name()), leadsOthers);
    }
    if (features.isEmpty()) {
      List<String> reasons =
          leftOut.stream().map(out -> out.column() + " (" + out.reason() + ")").toList();
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no usable input column beside the label%s. Check {label}, {ignore}, {categorical} and {delimiter}.",
          source,
          reasons.isEmpty() ? "" : "; left out: " + Words.list(reasons));
    }
    dropConstants(source);
    warnAbout(source, Cause.EMPTY);
    warnAbout(source, Cause.CONSTANT);
  }

  public List<FittedFeature> features() {
    return features;
  }

  public List<LeftOut> leftOut() {
    return leftOut;
  }

  public @Nullable String detectedId() {
    return detectedId;
  }

  private void add(Column column, boolean categorical, boolean leadsOthers) {
    if (categorical) {
      addCategories(column, levels(column));
      return;
    }
    if (Identifiers.isFrameIndex(column)) {
      leaveOutId(column, Cause.FRAME_INDEX, "it a name");
      return;
    }
    if (column.isText()) {
      addText(column);
      return;
    }
    CellKinds kinds = CellKinds.of(column);
    boolean namedIdWithLetters = kinds.words() > 0 && Identifiers.isIdName(column.name());
    if (namedIdWithLetters && Identifiers.isUniqueText(column, levels(column))) {
      addText(column);
    } else if (kinds.mostlyDates() && !namedIdWithLetters) {
      features.add(DateFeature.fit(column, rule));
    } else if (kinds.numbers() > 0 && kinds.words() > 0) {
      addMixed(column, kinds);
    } else if (!kinds.mostlyNumbers()) {
      addText(column);
    } else if (Identifiers.isRunningNumber(column, leadsOthers)) {
      leaveOutId(column, Cause.RUNNING_NUMBER, "it another name");
    } else {
      features.add(NumberFeature.fit(column, rule));
      if (leadsOthers && column.naming() == Column.Naming.BLANK) {
        warn(
            column,
            Code.ASSUMED_TYPE,
            "has no name, and is taken as an input. If it is a frame's index, it may give away the labels: give {id}.");
      }
      if (Identifiers.looksLikeCodes(column)) {
        warn(
            column,
            Code.ASSUMED_TYPE,
            "is taken as quantities. If it holds codes, give {categorical}.");
      }
    }
  }

  /**
   * Among numbers a word is an error, which reading the column as numbers reports with its line.
   */
  private void addMixed(Column column, CellKinds kinds) {
    DistinctValues levels = levels(column);
    Vocabulary vocabulary = new Vocabulary(levels);
    if (vocabulary.isScale()) {
      addCategories(column, levels);
      warn(
          column,
          Code.ASSUMED_TYPE,
          "mixes numbers and words, and is taken as categories (%s). If a word means no value, name it with {missing}.",
          Words.list(levels.names()));
    } else if (!vocabulary.isSerials() && (kinds.mostlyNumbers() || vocabulary.isMeasurement())) {
      features.add(NumberFeature.fit(column, rule));
    } else {
      addText(column);
    }
  }

  private void addText(Column column) {
    DistinctValues levels = levels(column);
    Vocabulary vocabulary = new Vocabulary(levels);
    if (!column.isText() && vocabulary.isTimes()) {
      addTimes(column, vocabulary);
      return;
    }
    if (vocabulary.isFreeText()) {
      leftOut.add(Cause.FREE_TEXT.of(column.name()));
      warn(
          column,
          Code.COLUMN_LEFT_OUT,
          "is free text, and was left out. To use it, give {categorical}.");
      return;
    }
    if (Identifiers.isUniqueText(column, levels)
        || (vocabulary.isSerials() && 3L * levels.size() >= 2L * levels.total())) {
      boolean always = levels.size() == levels.total();
      leaveOutId(column, always ? Cause.UNIQUE_TEXT : Cause.NEARLY_UNIQUE_TEXT, "{categorical}");
      return;
    }
    addCategories(column, levels);
    List<String> names = levels.names();
    int measured = 0;
    for (String name : names) {
      measured += Words.isDigit(name.charAt(0)) || NumberText.isNumber(name) ? 1 : 0;
    }
    if (!column.isText() && measured >= 10 && 2 * measured > names.size()) {
      warn(
          column,
          Code.ASSUMED_TYPE,
          "is taken as %s categories (%s). If these are quantities, write bare numbers; if not, give {categorical}.",
          names.size(),
          Words.list(names));
    }
  }

  private void addTimes(Column column, Vocabulary vocabulary) {
    features.add(NumberFeature.ofTimes(column, rule));
    if (vocabulary.hasLoneM()) {
      warn(
          column,
          Code.ASSUMED_TYPE,
          "is taken as durations, in which 5m is five minutes. If m means something else, write bare numbers.");
    }
    if (vocabulary.mixesClocks()) {
      warn(
          column,
          Code.ASSUMED_TYPE,
          "has times with and without seconds, and 12:30 is taken as hours and minutes. If it means minutes and seconds, write 0:12:30.");
    }
  }

  private void addCategories(Column column, DistinctValues levels) {
    if (levels.size() > Limits.CATEGORIES) {
      String template =
          "column %s has %s categories, more than the limit of %s. Group them, or leave the column out with {ignore}.";
      throw new InputException(
          column.notice(Code.PAST_LIMIT, template, levels.size(), Limits.CATEGORIES), null);
    }
    if (levels.size() == 0) {
      leftOut.add(Cause.EMPTY.of(column.name()));
      return;
    }
    if (levels.size() > CategoryFeature.MOST_LEVELS) {
      warn(
          column,
          Code.POOLED_CATEGORIES,
          "has %s categories. The %s most common are kept, and the rest are pooled as one. To leave it out, give {ignore}.",
          levels.size(),
          CategoryFeature.MOST_LEVELS);
    }
    Optional<FittedFeature> binary = BinaryFeature.fit(column, levels.names(), rule);
    features.add(binary.isPresent() ? binary.get() : CategoryFeature.fit(column, levels));
    reportSpellings(column, levels, binary.isPresent() && levels.size() > 2);
  }

  private void reportSpellings(Column column, DistinctValues levels, boolean hasSynonyms) {
    List<String> alike = levels.firstNearlyEqual().stream().map(Place::quote).toList();
    if (!alike.isEmpty() && !column.isExact()) {
      warn(
          column,
          Code.SIMILAR_CATEGORIES,
          "has both %s and %s, which count as two categories. Correct one, or confirm them with {exact-values}.",
          alike.get(0),
          alike.get(1));
    }
    List<String> merged = hasSynonyms ? levels.names() : levels.firstMerged();
    if (!merged.isEmpty()) {
      warn(
          column,
          Code.MERGED_CATEGORIES,
          "has several spellings of one value, among %s. They were merged; {exact-values} keeps them apart.",
          Words.list(merged.stream().map(Place::quote).toList()));
    }
  }

  private static DistinctValues levels(Column column) {
    DistinctValues levels = new DistinctValues(Spellings.Rule.of(column, false));
    int writtenNa = 0;
    for (int row = 0; row < column.size(); row++) {
      String text = column.text(row);
      if (!column.isMissingWord(text)) {
        levels.add(text, 1);
      } else if (text.equals("NA") && !column.missing().isDeclared(text)) {
        writtenNa++;
      }
    }
    if (writtenNa > 0 && new Vocabulary(levels).isCodes()) {
      levels.add("NA", writtenNa);
    }
    return levels;
  }

  private void warn(Column column, Code code, String remark, Object... arguments) {
    warnings.accept(column.notice(code, "column %s " + remark, arguments));
  }

  /** The remedy is a piece of a template. */
  private void leaveOutId(Column column, Cause cause, String remedy) {
    LeftOut id = cause.of(column.name());
    leftOut.add(id);
    detectedId = detectedId == null ? column.name() : detectedId;
    String template = "left out column %s as an id: it is %s. To use it, give " + remedy + ".";
    warnings.accept(column.notice(Code.COLUMN_LEFT_OUT, template, id.reason()));
  }

  /** Unscaled constants stay, since they may be the user's bias input. */
  private void dropConstants(Place source) {
    List<FittedFeature> constant = features.stream().filter(FittedFeature::isConstant).toList();
    if (constant.size() == features.size()) {
      warnings.accept(
          Notice.of(
              Code.CONSTANT_INPUTS,
              "%s: every input column is constant, so nothing tells the classes apart.",
              source));
    } else if (rule != ScaleRule.NONE) {
      features.removeIf(FittedFeature::isConstant);
      constant.forEach(feature -> leftOut.add(Cause.CONSTANT.of(feature.column())));
    }
  }

  private void warnAbout(Place source, Cause cause) {
    List<LeftOut> found = leftOut.stream().filter(out -> out.cause() == cause).toList();
    if (!found.isEmpty()) {
      String count = Words.count(found.size(), found.get(0).reason() + " column");
      String names = Words.list(found.stream().map(LeftOut::column).toList());
      warnings.accept(Notice.of(Code.COLUMN_LEFT_OUT, "%s: left out %s: %s", source, count, names));
    }
  }
}
