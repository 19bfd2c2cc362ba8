package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Decides, column by column, what the inputs of a training table are. */
public final class InputChoice {
  private InputChoice() {}

  /** From the labelled rows of the columns that have no other role. */
  public static Inputs among(
      List<Column> columns, Place source, ColumnChoice.Rules rules, Consumer<Notice> warnings) {
    List<Feature> features = new ArrayList<>();
    Map<String, Omission> omitted = new LinkedHashMap<>();
    for (int c = 0; c < columns.size(); c++) {
      String name = columns.get(c).name();
      ColumnChoice choice = new ColumnChoice(columns.get(c), c, columns.size(), rules, warnings);
      choice.feature().ifPresentOrElse(features::add, () -> omitted.put(name, choice.cause()));
    }
    if (features.isEmpty()) {
      List<String> reasons = new ArrayList<>();
      omitted.forEach((name, why) -> reasons.add(name + " (" + why + ")"));
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no usable input column beside the label%s. Check {label}, {ignore}, {categorical}, {numeric} and {delimiter}.",
          source,
          reasons.isEmpty() ? "" : "; left out: " + Words.list(reasons));
    }
    List<Feature> constants = new ArrayList<>();
    if (features.stream().allMatch(Feature::isConstant)) {
      String template = "%s: every input column is constant, so nothing tells the classes apart.";
      warnings.accept(Notice.of(Code.CONSTANT_INPUTS, template, source));
    } else if (rules.scale() != ScaleRule.NONE) { // unscaled, a constant may be a bias input
      for (Feature constant : features.stream().filter(Feature::isConstant).toList()) {
        constants.add(constant instanceof CategoryFeature word ? word.concealed() : constant);
        omitted.put(constant.column(), Omission.CONSTANT);
      }
      features.removeIf(Feature::isConstant);
    }
    for (Omission why : List.of(Omission.EMPTY, Omission.CONSTANT)) {
      List<String> names =
          omitted.keySet().stream().filter(name -> omitted.get(name) == why).toList();
      if (!names.isEmpty()) {
        String count = Words.count(names.size(), why + " column");
        warnings.accept(
            Notice.of(
                Code.COLUMN_LEFT_OUT, "%s: left out %s: %s", source, count, Words.list(names)));
      }
    }
    return new Inputs(List.copyOf(features), constants, omitted);
  }
}
