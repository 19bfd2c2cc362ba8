package io.cavity.model;

import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoding;
import io.cavity.tuning.Columns;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import java.util.List;

/** The content of a model file, as docs/model-files.md describes it: names and numbers. */
final class ModelJson {
  private ModelJson() {}

  static Json write(Parts parts, Link link) {
    Json.Fields json =
        Json.object()
            .put("origin", write(parts.origin()))
            .put("encoding", parts.encoding().toJson())
            .put("kernel", HyperparameterJson.write(parts.hyperparameters()))
            .put("calibration", link.sharpness())
            .put("class_priors", link.priors())
            .put("class_weight", parts.classPriors().toJson());
    if (parts.knowledge() instanceof Knowledge.Rows rows) {
      RowsJson.write(rows, json);
    } else {
      SummaryJson.write((Knowledge.Summary) parts.knowledge(), parts.encoding().classes(), json);
    }
    return json;
  }

  static Classifier read(Json json, Algebra algebra) {
    Origin origin = readOrigin(json.get("origin"));
    Encoding encoding = Encoding.fromJson(json.get("encoding"));
    List<String> classes = encoding.classes();
    require(
        json.get("fields").items().size() == Parts.fieldCount(classes.size()),
        "a field is missing");
    Columns columns = Training.columnsOf(encoding);
    Hyperparameters settings = HyperparameterJson.read(json.get("kernel"), columns);
    Covariance covariance = settings.covariance(columns);
    Knowledge knowledge =
        origin.method().isDense()
            ? RowsJson.read(json, encoding, algebra, covariance, settings.likelihood())
            : SummaryJson.read(json, encoding, algebra, covariance, settings.likelihood());
    double[] shares = ClassPriors.shares(knowledge.counts(classes));
    double[] priors = numbers(json, "class_priors", classes.size());
    ClassPriors rule =
        json.find("class_weight")
            .map(ClassPriors::fromJson)
            .orElseGet(() -> ClassPriors.behind(classes, shares, priors));
    return new Classifier(
        new Parts(origin, encoding, settings, rule, knowledge),
        new Link(
            settings.likelihood(),
            json.get("calibration").number(),
            shares,
            priors,
            knowledge instanceof Knowledge.Summary summary
                ? summary.assessment().tally().exposures(classes)
                : Vectors.of(shares.length, k -> 1)));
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

  static Json.Fields write(RowName name) {
    Json.Fields row = Json.object().put("row", name.number()).put("place", name.place());
    name.id().ifPresent(id -> row.put("id", id));
    return row;
  }

  static RowName readRowName(Json row) {
    return new RowName(
        row.get("row").integer(), row.get("place").text(), row.find("id").map(Json::text));
  }

  static double[] numbers(Json json, String key, int count) {
    double[] numbers = json.get(key).numbers();
    require(numbers.length == count, "\"" + key + "\" has the wrong length");
    return numbers;
  }

  static void require(boolean holds, String fault) {
    if (!holds) {
      throw new Json.Malformed(fault);
    }
  }
}
