package io.cavity.model.file;

import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.ClassPriors;
import io.cavity.model.Decision;
import io.cavity.model.Origin;
import io.cavity.model.state.ClassProbabilities;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoding;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import java.util.List;

/** The content of a model file: names and numbers. */
final class ModelJson {
  private ModelJson() {}

  static Json write(FittedModel model) {
    Json.Fields json =
        Json.object()
            .put("origin", write(model.origin()))
            .put("options", model.settings().lasting())
            .put("encoding", model.encoding().toJson())
            .put("dialect", model.encoding().dialectToJson())
            .put("kernel", HyperparameterJson.write(model.hyperparameters(), model.posterior()))
            .put("calibration", model.probabilities().sharpness())
            .put("class_priors", model.probabilities().priors())
            .put("class_weight", model.classPriors().toJson());
    if (!model.decision().isUsual()) {
      json.put("decision", model.decision().toJson());
    }
    if (model.kept() instanceof KeptData.Rows rows) {
      KeptRowsJson.write(rows, model.encoding(), json);
    } else {
      KeptTotalsJson.write((KeptData.Totals) model.kept(), model.encoding(), json);
    }
    return json;
  }

  static FittedModel read(Json json, Algebra algebra) {
    Origin origin = readOrigin(json.get("origin"));
    Encoding plain = Encoding.fromJson(json.get("encoding"));
    Encoding encoding = json.find("dialect").map(plain::withDialect).orElse(plain);
    List<String> classes = encoding.classes();
    Json.Malformed.unless(
        json.get("fields").items().size() == Signs.fieldsFor(classes.size()), "a field is missing");
    Columns columns = FittedModel.columnsOf(encoding);
    Hyperparameters values = HyperparameterJson.read(json.get("kernel"), columns);
    Covariance covariance = values.covariance(columns);
    Likelihood likelihood = values.likelihood();
    KeptData kept =
        json.find("basis").isEmpty()
            ? KeptRowsJson.read(json, encoding, algebra, covariance, likelihood)
            : KeptTotalsJson.read(json, encoding, algebra, covariance, likelihood);
    HyperparameterJson.requireSameParts(json.get("kernel"), kept.posterior());

    double[] shares = Vectors.shares(kept.masses(encoding));
    double[] priors = json.list("class_priors", classes.size()).numbers();
    double[] exposures =
        kept instanceof KeptData.Totals totals
            ? totals.assessment().tally().exposures(classes)
            : Vectors.of(shares.length, k -> 1);
    double sharpness = json.get("calibration").number();
    ClassPriors rule =
        json.find("class_weight")
            .map(ClassPriors::fromJson)
            .orElseGet(() -> ClassPriors.behind(classes, shares, priors));
    Decision decision = json.find("decision").map(Decision::fromJson).orElse(Decision.likeliest());
    return new FittedModel(
        origin,
        json.get("options"),
        encoding,
        values,
        rule,
        decision,
        new ClassProbabilities(
            likelihood, sharpness, shares, priors, exposures, decision.among(classes)),
        kept);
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
        .put("notices", Json.of(origin.notices(), NoticeJson::saved));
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
        json.get("notices").items(NoticeJson::restored));
  }
}
