package io.cavity.model;

import static io.cavity.model.ModelJson.numbers;
import static io.cavity.model.ModelJson.require;

import io.cavity.inference.BasisPosterior;
import io.cavity.inference.Likelihood;
import io.cavity.inference.Online;
import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoding;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** The basis and weights of a model that keeps no rows, in its file: O(M²) numbers. */
final class SummaryJson {
  private static final int KEY_DIGITS = 16;

  private SummaryJson() {}

  static void write(Knowledge.Summary summary, List<String> classes, Json.Fields into) {
    BasisPosterior posterior = summary.posterior();
    Online.Budget budget = summary.budget().get();
    into.put(
            "fields",
            Json.of(
                posterior.weights(),
                weights ->
                    Json.object()
                        .put("log_evidence", weights.logEvidence())
                        .put("mean", weights.mean())
                        .put("covariance", write(weights.covariance()))))
        .put(
            "basis",
            Json.object()
                .put("capacity", budget.capacity())
                .put("rows", write(posterior.rows()))
                .put("root", write(posterior.root()))
                .put("redundancies", budget.redundancies())
                .put("bar", budget.bar()))
        .put("errors", summary.convergence())
        .put("calibration_curvature", summary.calibrationCurvature())
        .put("tally", summary.assessment().tally().toJson(classes))
        .put("latest", summary.latest().stream().map(SummaryJson::write).toList());
  }

  static Knowledge.Summary read(
      Json json, Encoding encoding, Algebra algebra, Covariance covariance, Likelihood likelihood) {
    Json basis = json.get("basis");
    double[][] rows = arrays(basis.get("rows"));
    int size = rows.length;
    Online.Budget budget =
        new Online.Budget(
            basis.get("capacity").integer(),
            numbers(basis, "redundancies", size),
            basis.get("bar").number());
    require(
        budget.capacity() >= Math.max(1, size)
            && Arrays.stream(rows).allMatch(row -> row.length == encoding.width()),
        "the basis has the wrong shape");
    List<BasisPosterior.Weights> weights =
        json.get("fields")
            .items(
                field ->
                    new BasisPosterior.Weights(
                        numbers(field, "mean", size),
                        triangle(field.get("covariance"), size),
                        field.get("log_evidence").number()));
    return new Knowledge.Summary(
        new BasisPosterior(
            algebra, covariance, likelihood, rows, triangle(basis.get("root"), size), weights),
        new Lazy<>(() -> budget),
        new Assessment(encoding.classes(), Tally.fromJson(json.get("tally"), encoding.classes())),
        json.get("latest").items(key -> readKey(key.text())),
        json.get("calibration_curvature").number(),
        json.get("errors").numbers());
  }

  private static Json write(double[][] arrays) {
    return Json.of(Arrays.asList(arrays), Json::of);
  }

  private static double[][] arrays(Json json) {
    return json.items(Json::numbers).toArray(double[][]::new);
  }

  private static double[][] triangle(Json json, int size) {
    double[][] columns = arrays(json);
    require(
        columns.length == size
            && IntStream.range(0, size).allMatch(j -> columns[j].length == size - j),
        "a triangle has the wrong shape");
    return columns;
  }

  private static String write(RowKey key) {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(key.inputs()) + (key.id() == 0 ? "" : hex.toHexDigits(key.id()));
  }

  private static RowKey readKey(String text) {
    require(text.matches("([0-9a-f]{" + KEY_DIGITS + "}){1,2}"), "a row's key is not valid");
    return new RowKey(
        HexFormat.fromHexDigitsToLong(text, 0, KEY_DIGITS),
        HexFormat.fromHexDigitsToLong(text, KEY_DIGITS, text.length()));
  }
}
