package io.cavity.pages;

import io.cavity.Place;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.kernel.ForestTerm;
import io.cavity.kernel.Kernel;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.CutRates;
import io.cavity.model.Origin;
import io.cavity.table.Encoding;
import io.cavity.table.LeftOut;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link FitResult} for a script to read. The keys are a contract: see docs/commands.md. */
final class FitJson {
  private FitJson() {}

  static Json of(FitResult result) {
    Classifier model = result.model;
    Origin origin = model.origin();
    Assessment own = model.selfAssessment();
    Hyperparameters settings = model.hyperparameters();
    Json.Fields json =
        Json.object()
            .put("method", origin.method().toString())
            .put("kernel", settings.kernel().toString())
            .put("link", settings.likelihood().name())
            .put("backend", origin.backend().toString())
            .put("rows", own.rows())
            .put("classes", model.classes())
            .put("converged", true) // an unconverged fit throws, and gives no model
            .put("iterations", model.iterations())
            .put("log_evidence", model.logEvidence())
            .put("hyperparameters", values(settings))
            .put(model.isOnline() ? "running" : "loo", of(model, own, model.keepsRows()));
    model.logEvidenceError().ifPresent(error -> json.put("log_evidence_error", error));
    if (!model.keepsRows()) {
      json.put("basis", model.posterior().rows().length);
    }
    result.exactLeaveOneOut.ifPresent(exact -> json.put("exact_loo", of(model, exact, true)));
    result.test.ifPresent(test -> json.put("test", of(model, test, true)));
    result.seconds.ifPresent(
        s ->
            json.put(
                "seconds",
                Json.object()
                    .put("read", s.read())
                    .put("fit", s.fit())
                    .put("predict", s.predict())));
    if (model.classes().size() > 2) {
      json.put("calibration", model.calibration());
    }
    if (model.isReweighted()) {
      json.put("class_priors", model.classPriors());
    }
    if (!model.relevance().isEmpty()) {
      json.put(
          "relevance",
          Json.of(
              model.relevance(),
              r -> Json.object().put("column", r.column()).put("share", r.share())));
    }
    model
        .forestShare()
        .ifPresent(
            share ->
                json.put("forest_share", share).put("cuts", Json.of(model.cuts(), FitJson::of)));
    json.put(
            "suspects",
            Json.of(own.suspects().stream().limit(result.suspects).toList(), FitJson::of))
        .put("tuning", tuning(origin, settings))
        .put("encoding", of(model.encoding()))
        .put(
            "origin",
            Json.object()
                .put("source", Place.fileName(origin.source()))
                .put("cavity", origin.version()));
    model.encoding().columnFor(LeftOut.Cause.GROUP).ifPresent(column -> json.put("group", column));
    return NoticeJson.addTo(DecisionPanels.addTo(json, model), result.notices());
  }

  static Json.Fields values(Hyperparameters settings) {
    return byName(settings, h -> new Json.Numeral(h.value()), true);
  }

  private static Json tuning(Origin origin, Hyperparameters settings) {
    return Json.object()
        .put("criterion", origin.criterion().toString())
        .put("fits", origin.tuningFits())
        .put("status", byName(settings, h -> new Json.Text(h.status().toString()), false));
  }

  /** The first term's numbers stand at the top, and a sum or product adds all of them as terms. */
  private static Json.Fields byName(
      Hyperparameters settings, Function<Hyperparameter, Json> cell, boolean withState) {
    Json.Fields json = term(Json.object(), settings, 0, cell, withState);
    add(json, settings, h -> !h.owner().isTerm(), cell);
    List<Kernel> kernels = settings.kernel().kernels();
    if (kernels.size() > 1) {
      Function<Integer, Json> named =
          t ->
              term(
                  Json.object().put("kernel", kernels.get(t).name()), settings, t, cell, withState);
      json.put("terms", Json.of(IntStream.range(0, kernels.size()).boxed().toList(), named));
    }
    return json;
  }

  private static Json.Fields term(
      Json.Fields json,
      Hyperparameters settings,
      int term,
      Function<Hyperparameter, Json> cell,
      boolean withState) {
    Predicate<Hyperparameter> isShown =
        h ->
            h.owner() != Hyperparameter.Owner.DETAIL
                || (withState && h.name().equals(ForestTerm.COLUMN_WEIGHT));
    add(json, settings, isShown.and(h -> h.owner().isTerm() && h.term() == term), cell);
    if (withState) {
      settings.kernel().constants(term).forEach(json::put);
    }
    return json;
  }

  /** One with a value for each column becomes an object. */
  private static void add(
      Json.Fields json,
      Hyperparameters settings,
      Predicate<Hyperparameter> wanted,
      Function<Hyperparameter, Json> cell) {
    for (Hyperparameter h : settings.all().stream().filter(wanted).toList()) {
      Json.Fields byColumn = json.find(h.name()).orElseGet(Json::object).fields();
      json.put(
          h.name(),
          h.column()
              .<Json>map(column -> byColumn.put(column, cell.apply(h)))
              .orElse(cell.apply(h)));
    }
  }

  private static Json of(CutRates cuts) {
    return Json.object()
        .put("column", cuts.column())
        .put("edges", cuts.edges())
        .put("rates", cuts.rates());
  }

  /**
   * What needs the rows is left out unless it is wanted, so that a model shows the same before and
   * after it is saved.
   */
  static Json of(Classifier model, Assessment assessment, boolean byRows) {
    Json.Fields recall = Json.object();
    assessment.recall().forEach(r -> recall.put(r.className(), r.rate()));
    Json.Fields json =
        Json.object()
            .put("rows", assessment.rows())
            .put("errors", assessment.errors())
            .put("error_rate", assessment.errorRate())
            .put("log_loss", assessment.logLoss())
            .put("recall", recall);
    if (assessment.isWeighted()) {
      json.put("weight", assessment.weight());
    }
    if (!byRows || !assessment.hasRows()) {
      return json;
    }
    assessment.largestSamplingError().ifPresent(error -> json.put("sampling_error", error));
    Scored scored = Scored.of(model, assessment);
    Stream.of(Metric.AUC, Metric.BRIER)
        .forEach(
            metric -> metric.of(scored).ifPresent(value -> json.put(metric.toString(), value)));
    return DecisionPanels.addTo(json, scored);
  }

  private static Json of(Assessment.Suspect suspect) {
    Json.Fields json =
        Json.object().put("row", suspect.row().number()).put("place", suspect.row().place());
    suspect.row().id().ifPresent(id -> json.put("id", id));
    return json.put("label", suspect.label())
        .put("probability", suspect.probability())
        .put("predicted", suspect.predicted());
  }

  private static Json of(Encoding encoding) {
    return Json.object()
        .put("label", encoding.labelColumn())
        .put(
            "columns",
            Json.of(
                encoding.features(),
                f ->
                    Json.object()
                        .put("column", f.column())
                        .put("kind", f.kind())
                        .put("description", f.description())))
        .put(
            "left_out",
            Json.of(
                encoding.leftOut(),
                out -> Json.object().put("column", out.column()).put("reason", out.reason())));
  }
}
