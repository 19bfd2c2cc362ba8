package io.cavity.model.file;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.inference.exact.ExactPosterior;
import io.cavity.inference.exact.Sampling;
import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.model.RowName;
import io.cavity.model.option.Options;
import io.cavity.model.option.Settings;
import io.cavity.model.state.Examples;
import io.cavity.model.state.GroupCodes;
import io.cavity.model.state.KeptData;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows and solutions of a dense model in its file: O(n d) numbers. */
final class KeptRowsJson {
  private KeptRowsJson() {}

  static void write(KeptData.Rows rows, Encoding encoding, Json.Fields into) {
    List<Solution> solutions = rows.posterior().solutions();
    if (rows.posterior() instanceof ExactPosterior exact) {
      into.put(
          "monte_carlo",
          Json.object()
              .put("log_evidence", exact.logEvidence())
              .put("error", exact.estimate().error()));
    }
    into.put("fields", Json.of(upTo(solutions.size()), k -> write(rows, k)))
        .put(
            "rows",
            Json.of(upTo(rows.examples().count()), i -> write(rows.examples(), i, encoding)));
  }

  static KeptData.Rows read(
      Json json, Encoding encoding, Algebra algebra, Covariance covariance, Likelihood likelihood) {
    Examples examples = readExamples(json.get("rows").items(), encoding);
    List<Json> fields = json.get("fields").items();
    List<Fields> leftOut =
        fields.stream().map(field -> readFields(field, "loo", examples.count())).toList();
    List<Solution> solutions =
        upTo(fields.size()).stream().map(k -> readSolution(fields.get(k), leftOut.get(k))).toList();
    List<Fields> heldOut =
        examples.groups().isEmpty()
            ? leftOut
            : fields.stream().map(field -> readFields(field, "group", examples.count())).toList();
    DensePosterior solved =
        new DensePosterior(
            algebra, covariance, new Signs(likelihood), examples.inputs(), solutions);
    return new KeptData.Rows(
        examples,
        json.find("monte_carlo").isPresent()
            ? sampled(json, solved, examples.observations(encoding))
            : solved,
        () -> leftOut,
        () -> heldOut);
  }

  private static DensePosterior sampled(Json json, DensePosterior guide, Observations data) {
    Settings settings = Settings.NONE.restoring(json.get("options"));
    Json saved = json.get("monte_carlo");
    return new ExactPosterior(
        guide,
        Sampling.of(data, settings.given(Options.SAMPLES), settings.get(Options.SEED)),
        Optional.of(
            new ExactPosterior.Estimate(
                saved.get("log_evidence").number(), saved.get("error").number())),
        Progress.NONE);
  }

  private static Json write(KeptData.Rows rows, int field) {
    Solution solution = rows.posterior().solutions().get(field);
    Json.Fields json =
        Json.object()
            .put("log_evidence", solution.logEvidence())
            .put("errors", solution.errors())
            .put("weights", solution.weights())
            .put("precisions", solution.precisions());
    put(json, "loo", rows.leftOut().get().get(field));
    if (!rows.examples().groups().isEmpty()) {
      put(json, "group", rows.heldOut().get().get(field));
    }
    return json;
  }

  private static void put(Json.Fields json, String kind, Fields fields) {
    json.put(kind + "_means", fields.means()).put(kind + "_variances", fields.variances());
  }

  private static Solution readSolution(Json json, Fields leftOut) {
    int rows = leftOut.count();
    return Solution.of(
        json.list("weights", rows).numbers(),
        json.list("precisions", rows).numbers(),
        leftOut,
        json.get("log_evidence").number(),
        json.get("errors").numbers());
  }

  private static Fields readFields(Json json, String kind, int rows) {
    return new Fields(
        json.list(kind + "_means", rows).numbers(), json.list(kind + "_variances", rows).numbers());
  }

  private static Json write(Examples examples, int i, Encoding encoding) {
    Json.Fields json =
        examples
            .names()
            .get(i)
            .toJson(encoding.hasDeclaredId())
            .put("class", examples.labels()[i])
            .put("inputs", examples.inputs()[i]);
    if (examples.weights()[i] != 1) {
      json.put("weight", examples.weights()[i]);
    }
    return examples.groups().isEmpty() ? json : json.put("group", examples.groups().get(i));
  }

  private static Examples readExamples(List<Json> rows, Encoding encoding) {
    int[] labels = rows.stream().mapToInt(row -> row.get("class").integer()).toArray();
    Json.Malformed.unless(
        IntStream.of(labels).allMatch(k -> k >= 0 && k < encoding.classes().size()),
        "the rows do not match the classes");
    return new Examples(
        rows.stream()
            .map(row -> row.list("inputs", encoding.width()).numbers())
            .toArray(double[][]::new),
        labels,
        rows.stream().map(RowName::fromJson).toList(),
        rows.stream()
            .mapToDouble(row -> row.find("weight").map(Json::number).orElse(1.0))
            .toArray(),
        encoding.columnFor(Role.GROUP).isEmpty()
            ? List.of()
            : GroupCodes.restored(rows.stream().map(row -> row.get("group").text()).toList()));
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
