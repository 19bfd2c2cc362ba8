package io.cavity.file;

import io.cavity.Place;
import io.cavity.fit.Kept;
import io.cavity.fit.KeptRows;
import io.cavity.fit.KeptTotals;
import io.cavity.fit.Model;
import io.cavity.fit.Origin;
import io.cavity.fit.TrainingSet;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.noise.NoiseField;
import io.cavity.io.Audience;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoding;
import io.cavity.targets.Target;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import java.util.Optional;
import java.util.function.Function;

/** The content of a model file: names and numbers. Head, target and rows add their own. */
final class ModelJson {
  private ModelJson() {}

  static Json write(Model model) {
    Json.Fields json =
        Json.object()
            .put("origin", write(model.origin()))
            .put("options", Options.lasting(model.origin().options()))
            .put("encoding", model.encoding().toJson())
            .put("dialect", model.encoding().dialectToJson())
            .put("kernel", HyperparameterJson.write(model));
    model.noiseField().ifPresent(field -> json.put("noise_field", field.toJson()));
    model.head().write(json);
    model.target().write(json);
    model.kept().write(model.encoding(), model.target(), model.head(), json);
    return json;
  }

  static Model read(
      Json json, Algebra algebra, Function<Encoding, Target.Reader> readers, Audience audience) {
    Origin origin = readOrigin(json.get("origin"), json.get("options"), audience);
    Encoding plain = Encoding.fromJson(json.get("encoding"));
    Encoding encoding = json.find("dialect").map(plain::withDialect).orElse(plain);
    Columns columns = TrainingSet.columnsOf(encoding);
    Target.Reader reader = readers.apply(encoding);
    Hyperparameters values =
        HyperparameterJson.read(
            json.get("kernel"), columns, name -> reader.likelihood(name, json, encoding));
    GaussianProcess process = values.process(algebra, columns);
    Target.Saved saved = reader.read(json, encoding, process.likelihood());
    Json.Malformed.unless(
        json.get("fields").items().size() == Math.max(1, saved.target().fields().size()),
        "a field is missing");
    Kept kept =
        json.find("basis").isEmpty()
            ? KeptRows.read(json, encoding, saved.target(), process)
            : KeptTotals.read(json, encoding, saved.head(), process);
    HyperparameterJson.requireSameParts(json.get("kernel"), kept.posterior());
    Optional<NoiseField> noise =
        json.find("noise_field")
            .map(field -> NoiseField.fromJson(field, values.noiseKernels(columns), columns));
    return new Model(origin, encoding, saved.target(), values, kept, noise, saved.head());
  }

  /** Without the folders of any file that it names. */
  private static Json write(Origin origin) {
    Json.Fields json =
        Json.object()
            .put("source", Place.fileName(origin.source()))
            .put("cavity", origin.version())
            .put("method", origin.method().toString())
            .put("tune", origin.criterion().toString())
            .put("tuning_fits", origin.tuningFits())
            .put("tolerance", origin.tolerance())
            .put("max_iterations", origin.maxIterations())
            .put("seed", Long.toString(origin.seed()))
            .put("backend", origin.backend().toString())
            .put(
                "notices",
                Json.of(origin.notices(), notice -> NoticeJson.saved(notice.withoutFolders())));
    return origin.addedRows() == 0 ? json : json.put("added_rows", origin.addedRows());
  }

  private static Origin readOrigin(Json json, Json options, Audience audience) {
    return new Origin(
        json.get("source").text(),
        audience,
        json.get("cavity").text(),
        json.get("method").constant(Method.values()),
        json.get("tune").constant(Criterion.values()),
        json.get("tuning_fits").integer(),
        json.find("added_rows").map(Json::integer).orElse(0),
        Options.restored(options),
        json.get("backend").constant(Backend.values()),
        json.get("notices").items(NoticeJson::restored));
  }
}
