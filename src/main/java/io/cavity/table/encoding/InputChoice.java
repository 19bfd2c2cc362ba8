package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.LeftOut;
import io.cavity.table.LeftOut.Cause;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides, column by column, what the inputs of a training table are. */
public final class InputChoice {
  private static final Set<Cause> IDS =
      Set.of(Cause.FRAME_INDEX, Cause.RUNNING_NUMBER, Cause.UNIQUE_TEXT, Cause.NEARLY_UNIQUE_TEXT);

  private final ScaleRule rule;
  private final Consumer<Notice> warnings;
  private final List<FittedFeature> features = new ArrayList<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private final List<FittedFeature> constants = new ArrayList<>();

  /** From the labelled rows of the columns that the schema gives no other role. */
  public InputChoice(
      Place source, List<Column> columns, ColumnChoice.Rules rules, Consumer<Notice> warnings) {
    this.rule = rules.scale();
    this.warnings = warnings;
    for (int c = 0; c < columns.size(); c++) {
      String name = columns.get(c).name();
      ColumnChoice choice = new ColumnChoice(columns.get(c), c, columns.size(), rules, warnings);
      choice.feature().ifPresentOrElse(features::add, () -> leftOut.add(choice.cause().of(name)));
    }
    if (features.isEmpty()) {
      List<String> reasons =
          leftOut.stream().map(out -> out.column() + " (" + out.reason() + ")").toList();
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no usable input column beside the label%s. Check {label}, {ignore}, {categorical}, {numeric} and {delimiter}.",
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

  /** The features of the columns that were left out as constant. */
  public List<FittedFeature> constants() {
    return constants;
  }

  public @Nullable String detectedId() {
    return leftOut.stream()
        .filter(out -> IDS.contains(out.cause()))
        .map(LeftOut::column)
        .findFirst()
        .orElse(null);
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
      constant.forEach(
          feature ->
              constants.add(feature instanceof CategoryFeature word ? word.concealed() : feature));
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
