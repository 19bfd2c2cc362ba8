package io.cavity.table;

import io.cavity.io.Json;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.Inputs;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Numbers;
import io.cavity.table.encoding.Omission;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.Times;
import io.cavity.table.read.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What each column of a training table is: an input, one with a role, or the label.
 *
 * @param columns all, in order. For a pool they include a label and weights that are yet to come
 * @param roles the columns that the user has set aside, in order
 * @param id the column that names the rows: the user's, or else the first that was detected
 * @param meanWeight what weights are divided by; empty if they are counts
 * @param dialect what the training file showed of the way in which such files are written
 */
record ColumnPlan(
    NameIndex columns,
    Inputs inputs,
    Map<String, Role> roles,
    Optional<String> id,
    Grouping grouping,
    String labelColumn,
    Label label,
    Missing missing,
    OptionalDouble meanWeight,
    Dialect dialect) {
  ColumnPlan with(Inputs otherInputs, Label otherLabel) {
    return new ColumnPlan(
        columns,
        otherInputs,
        roles,
        id,
        grouping,
        labelColumn,
        otherLabel,
        missing,
        meanWeight,
        dialect);
  }

  ColumnPlan with(Dialect other) {
    return new ColumnPlan(
        columns, inputs, roles, id, grouping, labelColumn, label, missing, meanWeight, other);
  }

  ColumnPlan with(OptionalDouble otherMean) {
    return new ColumnPlan(
        columns, inputs, roles, id, grouping, labelColumn, label, missing, otherMean, dialect);
  }

  Optional<String> columnFor(Role role) {
    return roles.keySet().stream().filter(name -> roles.get(name) == role).findFirst();
  }

  List<LeftOut> leftOut() {
    return Stream.concat(roles.entrySet().stream(), inputs.omitted().entrySet().stream())
        .map(out -> new LeftOut(out.getKey(), out.getValue().toString()))
        .toList();
  }

  Json toJson() {
    Json.Fields json = Json.object().put("columns", columns.all()).put("label", labelColumn);
    id.ifPresent(name -> json.put("id", name));
    grouping.addTo(json);
    meanWeight.ifPresent(mean -> json.put("mean_weight", mean));
    inputs.addTo(label.addTo(json).put("missing", missing.declared()));
    return json.put(
        "left_out",
        Json.of(
            leftOut(),
            out -> Json.object().put("column", out.column()).put("reason", out.reason())));
  }

  static ColumnPlan fromJson(Json json) {
    List<String> columns = json.get("columns").items(Json::text);
    String label = json.get("label").text();
    Optional<String> id = json.find("id").map(Json::text);
    Map<String, Role> aside = new LinkedHashMap<>();
    Map<String, Omission> omitted = new LinkedHashMap<>();
    List<String> placed = new ArrayList<>();
    for (Json out : json.get("left_out").items()) {
      String name = out.get("column").text();
      Json reason = out.get("reason");
      placed.add(name);
      if (Stream.of(Role.values()).anyMatch(role -> role.toString().equals(reason.text()))) {
        aside.put(name, reason.constant(Role.values()));
      } else {
        omitted.put(name, reason.constant(Omission.values()));
      }
    }
    Inputs inputs = Inputs.fromJson(json, omitted);
    boolean idIsLeftOut =
        id.stream().allMatch(name -> placed.contains(name) || inputs.texts().contains(name));
    inputs.features().forEach(feature -> placed.add(feature.column()));
    placed.add(label);
    boolean eachOnce =
        Set.copyOf(placed).size() == placed.size() && placed.size() == columns.size();
    Json.Malformed.unless(
        inputs.width() > 0 && idIsLeftOut && eachOnce && Set.copyOf(columns).containsAll(placed),
        "the columns are not each the label, an input or left out");
    Missing missing = new Missing(json.get("missing").items(Json::text));
    Label classes =
        switch (json.find("target")
            .map(kind -> kind.constant(LabelKind.values()))
            .orElse(LabelKind.CLASSES)) {
          case CLASSES, GRADES -> Classes.fromJson(json);
          case NUMBER -> Numbers.fromJson(json);
          case TIME -> new Times(Numbers.fromJson(json));
        };
    OptionalDouble mean = json.find("mean_weight").stream().mapToDouble(Json::number).findFirst();
    Json.Malformed.unless(mean.orElse(1) > 0, "the mean weight is not above 0");
    return new ColumnPlan(
        new NameIndex(columns),
        inputs,
        aside,
        id,
        Grouping.fromJson(json),
        label,
        classes,
        missing,
        mean,
        Dialect.NONE);
  }
}
