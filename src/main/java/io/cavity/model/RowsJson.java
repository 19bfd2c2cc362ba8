package io.cavity.model;

import static io.cavity.model.ModelJson.numbers;
import static io.cavity.model.ModelJson.require;

import io.cavity.inference.DensePosterior;
import io.cavity.inference.Fields;
import io.cavity.inference.Likelihood;
import io.cavity.inference.Solution;
import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoding;
import java.util.List;
import java.util.stream.IntStream;

/** The rows and solutions of a dense model in its file: O(n d) numbers. */
final class RowsJson {
  private RowsJson() {}

  static void write(Knowledge.Rows rows, Json.Fields into) {
    List<Solution> solutions = rows.posterior().solutions();
    into.put(
            "fields",
            Json.of(
                upTo(solutions.size()), k -> write(solutions.get(k), rows.leftOut().get().get(k))))
        .put("rows", Json.of(upTo(rows.examples().count()), i -> write(rows.examples(), i)));
  }

  static Knowledge.Rows read(
      Json json, Encoding encoding, Algebra algebra, Covariance covariance, Likelihood likelihood) {
    Examples examples = readExamples(json.get("rows").items(), encoding);
    List<Json> fields = json.get("fields").items();
    List<Fields> leftOut =
        fields.stream().map(field -> readLeftOut(field, examples.count())).toList();
    List<Solution> solutions =
        upTo(fields.size()).stream().map(k -> readSolution(fields.get(k), leftOut.get(k))).toList();
    return new Knowledge.Rows(
        examples,
        new DensePosterior(algebra, covariance, likelihood, examples.inputs(), solutions),
        new Lazy<>(() -> leftOut));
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
    return ModelJson.write(examples.names().get(i))
        .put("class", examples.labels()[i])
        .put("inputs", examples.inputs()[i]);
  }

  private static Examples readExamples(List<Json> rows, Encoding encoding) {
    int[] labels = rows.stream().mapToInt(row -> row.get("class").integer()).toArray();
    require(
        IntStream.of(labels).allMatch(k -> k >= 0 && k < encoding.classes().size()),
        "the rows do not match the classes");
    return new Examples(
        rows.stream().map(row -> numbers(row, "inputs", encoding.width())).toArray(double[][]::new),
        labels,
        rows.stream().map(ModelJson::readRowName).toList());
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
