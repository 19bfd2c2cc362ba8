package io.cavity.file;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.fit.Model;
import io.cavity.fit.RowKey;
import io.cavity.inference.Posterior;
import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Owner;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Validation;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The kernel, the likelihood and their numbers in a model file. Parts go by name, never by class.
 */
final class HyperparameterJson {
  private static final int PROBED_ROWS = 3;

  /** A file's "kind": a name that Cavity knows, or else the owner's. */
  private enum Kind {
    LENGTH_SCALE(Owner.TERM),
    VARIANCE(Owner.TERM),
    BIAS(Owner.BIAS),
    SHARED_NOISE(Owner.GROUPS),
    NOISE(Owner.LIKELIHOOD),
    FLIP(Owner.LIKELIHOOD),
    OF_KERNEL(Owner.TERM),
    OF_LIKELIHOOD(Owner.LIKELIHOOD),
    DETAIL(Owner.DETAIL);

    final Owner owner;

    Kind(Owner owner) {
      this.owner = owner;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private HyperparameterJson() {}

  /** Parts serve only a fit to the same rows, and would tell of the labels that a basis forgets. */
  static Json write(Model model) {
    Hyperparameters values =
        model.basis().isEmpty() ? model.hyperparameters() : model.hyperparameters().withoutParts();
    Json.Fields json =
        values
            .kernel()
            .toJson()
            .put("link", values.observationModel().name())
            .put("hyperparameters", Json.of(values.all(), HyperparameterJson::write))
            .put("probes", probes(model.posterior()));
    values
        .validation()
        .ifPresent(
            found ->
                json.put(
                    "parts",
                    Json.of(
                        found.parts(),
                        part -> write(part, values.without(part, model.columns())))));
    return json;
  }

  /** Its values are in the order of the model's own. */
  private static Json write(Validation.Part part, Hyperparameters values) {
    return Json.object()
        .put("rows", part.rows().stream().map(HexFormat.of()::toHexDigits).toList())
        .put("values", values.all().stream().mapToDouble(Hyperparameter::value).toArray());
  }

  private static Validation.Part readPart(Json json, List<Hyperparameter> own) {
    double[] values = json.list("values", own.size()).numbers();
    return new Validation.Part(
        json.get("rows").items(key -> RowKey.fromHex(key.text()).inputs()),
        IntStream.range(0, values.length)
            .mapToObj(i -> own.get(i).at(values[i], own.get(i).status()))
            .toList());
  }

  private static Json write(Hyperparameter h) {
    // Each owner's own kind comes after those of its known names.
    List<String> kinds =
        Stream.of(Kind.values()).filter(k -> k.owner == h.owner()).map(Kind::toString).toList();
    String kind = kinds.contains(h.name()) ? h.name() : kinds.get(kinds.size() - 1);
    Json.Fields json = Json.object().put("kind", kind).put("name", h.name()).put("term", h.term());
    h.column().ifPresent(column -> json.put("column", column));
    return json.put("value", h.value()).put("status", h.status().toString());
  }

  static Hyperparameters read(
      Json json, Columns columns, Function<String, ObservationModel> links) {
    KernelFormula kernel = KernelFormula.fromJson(json);
    ObservationModel likelihood = links.apply(json.get("link").text());
    List<Hyperparameter> all = json.get("hyperparameters").items(HyperparameterJson::readOne);
    return Hyperparameters.declared(kernel, likelihood, all, columns)
        .orElseThrow(() -> changed(kernel, likelihood))
        .with(
            json.find("parts")
                .map(parts -> new Validation(parts.items(part -> readPart(part, all)))));
  }

  private static Hyperparameter readOne(Json json) {
    return new Hyperparameter(
        json.get("kind").constant(Kind.values()).owner,
        json.get("name").text(),
        json.get("term").integer(),
        json.find("column").map(Json::text),
        json.get("value").number(),
        json.get("status").constant(Hyperparameter.Status.values()));
  }

  /**
   * A name may have come to stand for another part: one built with other arguments, or a later
   * version.
   */
  static void requireSameParts(Json json, Posterior posterior) {
    double[] saved = json.get("probes").numbers();
    double[] now = Arrays.copyOf(probes(posterior), saved.length);
    double[] scales = Vectors.of(saved.length, i -> i < 2 ? 1 : Vectors.maxAbs(saved));
    if (!IntStream.range(0, saved.length)
        .allMatch(i -> Math.abs(now[i] - saved[i]) <= 1e-7 * scales[i])) {
      throw changed(posterior.process().covariance().formula(), posterior.process().likelihood());
    }
  }

  /** The probabilities of +1 at two fields, and the covariances among the first rows. */
  private static double[] probes(Posterior posterior) {
    DoubleStream.Builder probes = DoubleStream.builder();
    DoubleStream.of(-1, 2)
        .map(mean -> Math.exp(posterior.process().likelihood().of(Outcome.ABOVE).logZ(mean, 1)))
        .forEach(probes);
    Covariance covariance = posterior.process().covariance();
    List<Covariance.Point> points =
        Stream.of(posterior.rows()).limit(PROBED_ROWS).map(covariance::point).toList();
    points.forEach(x -> points.forEach(other -> probes.add(covariance.between(x, other))));
    return probes.build().toArray();
  }

  private static InputException changed(KernelFormula kernel, ObservationModel likelihood) {
    return new InputException(
        Code.BAD_PLUG_IN,
        "The kernel '%s' or the link '%s' is not the one that this model was fitted with. Put the same plug-in on the class path, built with the same arguments, or fit again.",
        kernel,
        likelihood.name());
  }
}
