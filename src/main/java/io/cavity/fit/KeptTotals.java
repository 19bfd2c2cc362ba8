package io.cavity.fit;

import io.cavity.drift.Profile;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Sites;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.basis.BasisWeights;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.table.Encoding;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A basis, with the totals that online learning goes on from: O(M²) numbers in its file.
 *
 * @param atTunedValues the scores at the model's own hyperparameters, if they differ
 * @param latest the keys of the last rows learnt
 * @param ownSites which only a sparse fit in this process has, and no file
 */
public record KeptTotals(
    BasisPosterior posterior,
    Scores scores,
    Optional<Scores> atTunedValues,
    List<RowKey> latest,
    double[] convergence,
    Optional<Profile> profile,
    Optional<Supplier<List<FieldSites>>> ownSites)
    implements Kept {
  /** Of a fit that has just ended. Its rows may be elsewhere, or yet to be learnt online. */
  static KeptTotals of(TrainingSet data, Inference.Result fit, HeldOutFields both, Head head) {
    Examples examples = data.examples();
    LeaveOneOut heldOut = both.honest();
    Optional<List<Fields>> here = heldOut.fields();
    Scores scores =
        here.map(fields -> head.score(fields, examples, List.of()))
            .orElseGet(() -> head.total(heldOut));
    LeaveOneOut plain = both.atTunedValues();
    Optional<Scores> atTunedValues =
        (both.differ() ? plain.fields() : Optional.<List<Fields>>empty())
            .map(fields -> head.calibrated(plain, false).score(fields, examples, List.of()));
    int count = here.isPresent() ? examples.count() : 0;
    int first = Math.max(0, count - RowKey.MOST_KEPT);
    double[][] last = Arrays.copyOfRange(examples.inputs(), first, count);
    Observations labels =
        data.target()
            .observations(examples.discounted(fit.posterior().process().shared()).withoutInputs());
    ObservationModel likelihood = fit.posterior().process().likelihood();
    return new KeptTotals(
        (BasisPosterior) fit.posterior(),
        scores,
        atTunedValues,
        RowKey.of(data.encoding(), last, row -> examples.names().get(first + row).id()),
        fit.convergence(),
        Optional.of(
            scores.rows() == 0
                ? Profile.NONE
                : Profile.of(examples.inputs(), data.encoding().width(), examples.groupNumbers())),
        fit.leaveOneOut().fields().map(cavities -> () -> sitesAt(cavities, labels, likelihood)));
  }

  @Override
  public OptionalInt basis() {
    return OptionalInt.of(posterior.rows().length);
  }

  @Override
  public List<RowKey> keys(Encoding encoding) {
    return latest;
  }

  @Override
  public boolean knowsEveryRow() {
    return latest.size() == scores.rows();
  }

  @Override
  public Scores scores(Head head) {
    return scores;
  }

  @Override
  public Optional<Scores> scoresAtTunedValues(Head head, Target target) {
    return atTunedValues;
  }

  @Override
  public Optional<List<FieldSites>> sites() {
    return ownSites.map(Supplier::get);
  }

  /** From the cavities that the rows' labels would turn into this posterior. */
  @Override
  public List<FieldSites> sites(Supplier<Observations> training) {
    Observations rows = training.get();
    return sitesAt(posterior.cavities(rows), rows, posterior.process().likelihood());
  }

  private static List<FieldSites> sitesAt(
      List<Fields> cavities, Observations labels, ObservationModel likelihood) {
    List<FieldSites> all = new ArrayList<>();
    for (int k = 0; k < cavities.size(); k++) {
      Fields field = cavities.get(k);
      Sites sites = Sites.atCavities(likelihood.terms(labels.outcomes(k)), field);
      all.add(new FieldSites(field, sites.precisions, sites.forces));
    }
    return all;
  }

  @Override
  public void write(Encoding encoding, Target target, Head head, Json.Fields model) {
    boolean withIds = encoding.hasDeclaredId();
    BasisPosterior.Budget budget = posterior.budget();
    Json basis =
        Json.object()
            .put("capacity", budget.capacity())
            .put("rows", write(posterior.rows()))
            .put("root", write(posterior.basis().root()))
            .put("redundancies", budget.redundancies())
            .put("bar", budget.bar());
    model
        .put("fields", Json.of(posterior.weights(), KeptTotals::write))
        .put("basis", basis)
        .put("errors", convergence);
    head.writeTotals(scores, withIds, model);
    atTunedValues.ifPresent(
        other -> {
          Json.Fields totals = Json.object();
          head.writeTotals(other, withIds, totals);
          model.put("at_tuned_values", totals);
        });
    model.put("latest", latest.stream().map(key -> key.toHex(withIds)).toList());
    profile.ifPresent(sample -> model.put("profile", sample.toJson()));
  }

  private static Json write(BasisWeights weights) {
    return Json.object()
        .put("log_evidence", weights.logEvidence())
        .put("mean", weights.mean())
        .put("covariance", write(weights.covariance()));
  }

  private static Json write(double[][] arrays) {
    return Json.of(Arrays.asList(arrays), Json::of);
  }

  /** From the content of a model file. */
  public static KeptTotals read(Json json, Encoding encoding, Head head, GaussianProcess process) {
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
            && Arrays.stream(rows).allMatch(TrainingSet.columnsOf(encoding)::fit),
        "the basis has the wrong shape");
    return new KeptTotals(
        new BasisPosterior(
            process,
            new Basis(process.covariance(), rows, triangle(basis.get("root"), size)),
            json.get("fields").items(field -> readWeights(field, size)),
            () -> budget),
        head.readTotals(json),
        json.find("at_tuned_values").map(head::readTotals),
        json.get("latest").items(key -> RowKey.fromHex(key.text())),
        json.get("errors").numbers(),
        json.find("profile").map(saved -> Profile.fromJson(saved, TrainingSet.columnsOf(encoding))),
        Optional.empty());
  }

  private static BasisWeights readWeights(Json field, int size) {
    return new BasisWeights(
        field.list("mean", size).numbers(),
        triangle(field.get("covariance"), size),
        field.get("log_evidence").number());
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
}
