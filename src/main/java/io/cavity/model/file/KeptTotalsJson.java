package io.cavity.model.file;

import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.basis.BasisWeights;
import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.model.Assessment;
import io.cavity.model.state.KeptData;
import io.cavity.model.state.Profile;
import io.cavity.model.state.RowKey;
import io.cavity.model.state.Tally;
import io.cavity.table.Encoding;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The basis and weights of a model that keeps no rows, in its file: O(M²) numbers. */
final class KeptTotalsJson {
  private static final int KEY_DIGITS = 16;

  private KeptTotalsJson() {}

  static void write(KeptData.Totals totals, Encoding encoding, Json.Fields into) {
    boolean keepsIds = encoding.hasDeclaredId();
    BasisPosterior posterior = totals.posterior();
    BasisPosterior.Budget budget = posterior.budget();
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
                .put("root", write(posterior.basis().root()))
                .put("redundancies", budget.redundancies())
                .put("bar", budget.bar()))
        .put("errors", totals.convergence())
        .put("calibration_curvature", totals.calibrationCurvature())
        .put("tally", totals.assessment().tally().toJson(encoding.classes(), keepsIds))
        .put("latest", totals.latest().stream().map(key -> write(key, keepsIds)).toList());
    totals.profile().ifPresent(profile -> into.put("profile", profile.toJson()));
  }

  static KeptData.Totals read(
      Json json, Encoding encoding, Algebra algebra, Covariance covariance, Likelihood likelihood) {
    Json basis = json.get("basis");
    double[][] rows = arrays(basis.get("rows"));
    int size = rows.length;
    BasisPosterior.Budget budget =
        new BasisPosterior.Budget(
            basis.get("capacity").integer(),
            basis.list("redundancies", size).numbers(),
            basis.get("bar").number());
    Json.Malformed.unless(
        budget.capacity() >= Math.max(1, size)
            && Arrays.stream(rows).allMatch(row -> row.length == encoding.width()),
        "the basis has the wrong shape");
    List<BasisWeights> weights =
        json.get("fields")
            .items(
                field ->
                    new BasisWeights(
                        field.list("mean", size).numbers(),
                        triangle(field.get("covariance"), size),
                        field.get("log_evidence").number()));
    return new KeptData.Totals(
        new BasisPosterior(
            algebra,
            new Basis(covariance, rows, triangle(basis.get("root"), size)),
            new Signs(likelihood),
            weights,
            () -> budget),
        new Assessment(encoding.classes(), Tally.fromJson(json.get("tally"), encoding.classes())),
        json.get("latest").items(key -> readKey(key.text())),
        json.get("calibration_curvature").number(),
        json.get("errors").numbers(),
        json.find("profile").map(saved -> Profile.fromJson(saved, encoding.width())),
        Optional.empty());
  }

  private static Json write(double[][] arrays) {
    return Json.of(Arrays.asList(arrays), Json::of);
  }

  private static double[][] arrays(Json json) {
    return json.items(Json::numbers).toArray(double[][]::new);
  }

  private static double[][] triangle(Json json, int size) {
    double[][] columns = arrays(json);
    Json.Malformed.unless(
        columns.length == size
            && IntStream.range(0, size).allMatch(j -> columns[j].length == size - j),
        "a triangle has the wrong shape");
    return columns;
  }

  private static String write(RowKey key, boolean withId) {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(key.inputs())
        + (withId && key.id() != 0 ? hex.toHexDigits(key.id()) : "");
  }

  private static RowKey readKey(String text) {
    Json.Malformed.unless(
        text.matches("([0-9a-f]{" + KEY_DIGITS + "}){1,2}"), "a row's key is not valid");
    return new RowKey(
        HexFormat.fromHexDigitsToLong(text, 0, KEY_DIGITS),
        HexFormat.fromHexDigitsToLong(text, KEY_DIGITS, text.length()));
  }
}
