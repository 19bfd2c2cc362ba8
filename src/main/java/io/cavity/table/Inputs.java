package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides, column by column, what the inputs of a training table are. */
final class Inputs {
  private static final String CONSTANT = "constant";
  private static final String EMPTY = "empty";

  private final Scaling scaling;
  private final Consumer<String> warnings;
  private final List<FittedFeature> features = new ArrayList<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private @Nullable String detectedId;

  /** From the labelled rows of the columns that the schema gives no other role. */
  Inputs(
      String source,
      List<Column> columns,
      Set<String> categorical,
      Scaling scaling,
      Consumer<String> warnings) {
    this.scaling = scaling;
    this.warnings = warnings;
    for (Column column : columns) {
      boolean leadsOthers = columns.size() > 1 && column.name().equals(columns.get(0).name());
      add(column, categorical.contains(column.name()), leadsOthers);
    }
    if (features.isEmpty()) {
      List<String> reasons =
          leftOut.stream().map(out -> out.column() + " (" + out.reason() + ")").toList();
      throw new InputException(
          source
              + " has no usable input column beside the label"
              + (reasons.isEmpty() ? "" : "; left out: " + Words.list(reasons))
              + ". Check --label, --ignore, --categorical and --delimiter.");
    }
    dropConstants(source);
    warnAbout(source, EMPTY);
    warnAbout(source, CONSTANT);
  }

  List<FittedFeature> features() {
    return features;
  }

  List<LeftOut> leftOut() {
    return leftOut;
  }

  @Nullable String detectedId() {
    return detectedId;
  }

  private void add(Column column, boolean categorical, boolean leadsOthers) {
    if (categorical) {
      addCategories(column, levels(column));
      return;
    }
    if (column.isText()) {
      addText(column);
      return;
    }
    Census census = Census.of(column);
    boolean namedIdWithLetters = census.words() > 0 && Identifiers.isIdName(column.name());
    if (namedIdWithLetters && Identifiers.isUniqueText(column, levels(column))) {
      addText(column);
    } else if (census.mostlyDates() && !namedIdWithLetters) {
      features.add(DateFeature.fit(column));
    } else if (census.numbers() > 0 && census.words() > 0) {
      addMixed(column, census);
    } else if (!census.mostlyNumbers()) {
      addText(column);
    } else if (Identifiers.isRunningNumber(column, leadsOthers)) {
      leaveOutId(column, "a running number", "To use it, give it another name.");
    } else {
      features.add(NumberFeature.fit(column, scaling));
      if (Identifiers.looksLikeCodes(column)) {
        warn(column, "is taken as quantities. If it holds codes, give --categorical.");
      }
    }
  }

  /**
   * Among numbers a word is an error, which reading the column as numbers reports with its line.
   */
  private void addMixed(Column column, Census census) {
    Levels levels = levels(column);
    Vocabulary vocabulary = new Vocabulary(levels);
    if (vocabulary.isScale()) {
      addCategories(column, levels);
      warn(
          column,
          "mixes numbers and words, and is taken as categories ("
              + Words.list(levels.names())
              + "). If a word means no value, name it with --missing.");
    } else if (census.mostlyNumbers() || vocabulary.isMeasurement()) {
      features.add(NumberFeature.fit(column, scaling));
    } else {
      addText(column);
    }
  }

  private void addText(Column column) {
    Levels levels = levels(column);
    if (new Vocabulary(levels).isFreeText()) {
      leftOut.add(new LeftOut(column.name(), "free text"));
      warn(column, "is free text, and was left out. To use it, give --categorical.");
      return;
    }
    if (Identifiers.isUniqueText(column, levels)) {
      String often = levels.size() == levels.total() ? "every" : "nearly every";
      leaveOutId(
          column, "text that differs in " + often + " row", "To use it, give --categorical.");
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
          "is taken as "
              + names.size()
              + " categories ("
              + Words.list(names)
              + "). If these are quantities, write bare numbers; if not, give --categorical.");
    }
  }

  private void addCategories(Column column, Levels levels) {
    if (levels.size() > Limits.CATEGORIES) {
      throw new InputException(
          column.origin().source()
              + ": column "
              + Words.quote(column.name())
              + " has "
              + levels.size()
              + " categories, more than the limit of "
              + Limits.CATEGORIES
              + ". Group them, or leave the column out with --ignore.");
    }
    if (levels.size() == 0) {
      leftOut.add(new LeftOut(column.name(), EMPTY));
      return;
    }
    if (levels.size() > CategoryFeature.MOST_LEVELS) {
      warn(
          column,
          "has "
              + levels.size()
              + " categories. The "
              + CategoryFeature.MOST_LEVELS
              + " most common are kept, and the rest are pooled as one. To leave it out, give --ignore.");
    }
    levels
        .firstWithStrayMark()
        .ifPresent(
            name ->
                warn(
                    column,
                    "has "
                        + Words.quote(name)
                        + " both with and without its last mark. They count as two categories."));
    Optional<FittedFeature> binary = BinaryFeature.fit(column, levels.names(), scaling);
    features.add(binary.isPresent() ? binary.get() : CategoryFeature.fit(column, levels));
  }

  private static Levels levels(Column column) {
    Levels levels = new Levels(false);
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

  private void warn(Column column, String remark) {
    warnings.accept(
        column.origin().source() + ": column " + Words.quote(column.name()) + " " + remark);
  }

  private void leaveOutId(Column column, String reason, String remedy) {
    leftOut.add(new LeftOut(column.name(), reason));
    detectedId = detectedId == null ? column.name() : detectedId;
    warnings.accept(
        column.origin().source()
            + ": left out column "
            + Words.quote(column.name())
            + " as an id: it is "
            + reason
            + ". "
            + remedy);
  }

  /** Unscaled constants stay, since they may be the user's bias input. */
  private void dropConstants(String source) {
    List<FittedFeature> varying = new ArrayList<>();
    List<LeftOut> constant = new ArrayList<>();
    for (FittedFeature feature : features) {
      if (feature.isConstant()) {
        constant.add(new LeftOut(feature.column(), CONSTANT));
      } else {
        varying.add(feature);
      }
    }
    if (varying.isEmpty()) {
      warnings.accept(
          source + ": every input column is constant, so nothing tells the classes apart.");
    } else if (scaling == Scaling.STANDARD) {
      features.clear();
      features.addAll(varying);
      leftOut.addAll(constant);
    }
  }

  private void warnAbout(String source, String reason) {
    List<String> names = new ArrayList<>();
    for (LeftOut column : leftOut) {
      if (column.reason().equals(reason)) {
        names.add(column.column());
      }
    }
    if (!names.isEmpty()) {

      warnings.accept(
          source
              + ": left out "
              + Words.count(names.size(), reason + " column")
              + ": "
              + Words.list(names));
    }
  }
}
