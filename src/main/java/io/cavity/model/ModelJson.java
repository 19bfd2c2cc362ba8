package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.inference.Method;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.io.Json;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoding;
import io.cavity.tuning.Columns;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The content of a model file, as docs/model-files.md describes it: O(n d) names and numbers. */
final class ModelJson {
  private ModelJson() {}

  static Json write(Parts parts, Link link, List<Fields> leftOut) {
    List<Solution> solutions = parts.posterior().solutions();
    Examples examples = parts.examples();
    return Json.object()
        .put("origin", write(parts.origin()))
        .put("encoding", parts.encoding().toJson())
        .put("kernel", HyperparameterJson.write(parts.hyperparameters()))
        .put("calibration", link.sharpness())
        .put("class_priors", link.priors())
        .put(
            "fields", Json.of(upTo(solutions.size()), k -> write(solutions.get(k), leftOut.get(k))))
        .put("rows", Json.of(upTo(examples.count()), i -> write(examples, i)));
  }

  static Classifier read(Json json, Algebra algebra) {
    Encoding encoding = Encoding.fromJson(json.get("encoding"));
    int classes = encoding.classes().size();
    Columns columns = Training.columnsOf(encoding);
    Hyperparameters settings = HyperparameterJson.read(json.get("kernel"), columns);
    Examples examples = readExamples(json.get("rows").items(), encoding.width(), classes);
    List<Json> fields = json.get("fields").items();
    List<Fields> leftOut =
        fields.stream().map(field -> readLeftOut(field, examples.count())).toList();
    List<Solution> solutions =
        upTo(fields.size()).stream().map(k -> readSolution(fields.get(k), leftOut.get(k))).toList();
    require(solutions.size() == (classes == 2 ? 1 : classes), "a field is missing");
    Posterior posterior =
        new Posterior(
            algebra,
            settings.covariance(columns),
            settings.likelihood(),
            examples.inputs(),
            solutions);
    Link link =
        new Link(
            settings.likelihood(),
            json.get("calibration").number(),
            ClassPriors.shares(examples.classCounts(classes)),
            numbers(json, "class_priors", classes));
    Parts parts =
        new Parts(readOrigin(json.get("origin")), encoding, settings, examples, posterior);
    return new Classifier(parts, link, new Lazy<>(() -> leftOut));
  }

  private static Json write(Origin origin) {
    return Json.object()
        .put("source", origin.source())
        .put("cavity", origin.version())
        .put("method", origin.method().toString())
        .put("tune", origin.criterion().toString())
        .put("tuning_fits", origin.tuningFits())
        .put("tolerance", origin.tolerance())
        .put("max_iterations", origin.maxIterations())
        .put("seed", Long.toString(origin.seed()))
        .put("backend", origin.backend().toString())
        .put("warnings", origin.warnings());
  }

  private static Origin readOrigin(Json json) {
    return new Origin(
        json.get("source").text(),
        json.get("cavity").text(),
        json.get("method").constant(Method.values()),
        json.get("tune").constant(Criterion.values()),
        json.get("tuning_fits").integer(),
        json.get("tolerance").number(),
        json.get("max_iterations").integer(),
        Long.parseLong(json.get("seed").text()),
        json.get("backend").constant(Backend.values()),
        json.get("warnings").items(Json::text));
  }

  private static Json write(Solution solution, Fields leftOut) {
    return Json.object()
        .put("log_evidence", solution.logEvidence())
        .put("errors", solution.errors())
        .put("weights", solution.weights())
        .put("precisions", solution.precisions())
        .put("loo_means", leftOut.means())
        .put("loo_variances", leftOut.variances());
  }

  private static Solution readSolution(Json json, Fields leftOut) {
    int rows = leftOut.count();
    return Solution.of(
        numbers(json, "weights", rows),
        numbers(json, "precisions", rows),
        leftOut,
        json.get("log_evidence").number(),
        json.get("errors").numbers());
  }

  private static Fields readLeftOut(Json json, int rows) {
    return new Fields(numbers(json, "loo_means", rows), numbers(json, "loo_variances", rows));
  }

  private static Json write(Examples examples, int i) {
    RowName name = examples.names().get(i);
    Json.Fields row = Json.object().put("row", name.number()).put("place", name.place());
    name.id().ifPresent(id -> row.put("id", id));
    return row.put("class", examples.labels()[i]).put("inputs", examples.inputs()[i]);
  }

  private static Examples readExamples(List<Json> rows, int width, int classes) {
    int[] labels = rows.stream().mapToInt(row -> row.get("class").integer()).toArray();
    int[] present = IntStream.of(labels).distinct().sorted().toArray();
    require(
        Arrays.equals(present, IntStream.range(0, classes).toArray()),
        "the rows do not match the classes");
    return new Examples(
        rows.stream().map(row -> numbers(row, "inputs", width)).toArray(double[][]::new),
        labels,
        rows.stream()
            .map(
                row ->
                    new RowName(
                        row.get("row").integer(),
                        row.get("place").text(),
                        row.find("id").map(Json::text)))
            .toList());
  }

  private static double[] numbers(Json json, String key, int count) {
    double[] numbers = json.get(key).numbers();
    require(numbers.length == count, "\"" + key + "\" has the wrong length");
    return numbers;
  }

  static void require(boolean holds, String fault) {
    if (!holds) {
      throw new Json.Malformed(fault);
    }
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
