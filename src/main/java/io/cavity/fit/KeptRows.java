package io.cavity.fit;

import io.cavity.Progress;
import io.cavity.drift.Profile;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.inference.exact.ExactPosterior;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Role;
import io.cavity.targets.Examples;
import io.cavity.targets.GroupCodes;
import io.cavity.targets.Head;
import io.cavity.targets.RowName;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The rows and solutions of a dense model: O(n d) numbers in its file.
 *
 * @param leftOut each row's leave-one-out fields
 * @param byGroup the same without its whole group, if there are groups
 * @param unseen the same at values that it had no say in, if there are any
 */
public record KeptRows(
    Examples examples,
    DensePosterior posterior,
    Supplier<List<Fields>> leftOut,
    Supplier<List<Fields>> byGroup,
    Optional<List<Fields>> unseen)
    implements Kept {

  static KeptRows of(
      Examples examples, DensePosterior posterior, LeaveOneOut leftOut, HeldOutFields heldOut) {
    return new KeptRows(
        examples,
        posterior,
        () -> leftOut.fields().orElseThrow(),
        () -> heldOut.atTunedValues().fields().orElseThrow(),
        heldOut.differ() ? heldOut.honest().fields() : Optional.empty());
  }

  @Override
  public double[] convergence() {
    return posterior.convergence();
  }

  @Override
  public OptionalInt basis() {
    return OptionalInt.empty();
  }

  @Override
  public Optional<Profile> profile() {
    return Optional.of(
        Profile.of(
            examples.inputs(),
            posterior.process().covariance().columns().width(),
            examples.groupNumbers()));
  }

  @Override
  public List<RowKey> keys(Encoding encoding) {
    return RowKey.of(encoding, examples);
  }

  @Override
  public boolean knowsEveryRow() {
    return true;
  }

  @Override
  public boolean holdsJust(Encoding encoding, Examples rows) {
    return rows.count() == examples.count()
        && counted(RowKey.of(encoding, rows)).equals(counted(keys(encoding)));
  }

  private static Map<RowKey, Long> counted(List<RowKey> keys) {
    return keys.stream().collect(Collectors.groupingBy(key -> key, Collectors.counting()));
  }

  @Override
  public Scores scores(Head head) {
    return head.score(unseen.orElseGet(byGroup), examples, List.of());
  }

  @Override
  public Optional<Scores> scoresAtTunedValues(Head head, Target target) {
    LeaveOneOut plain =
        LeaveOneOut.of(
            byGroup, target.observations(examples.discounted(posterior.process().shared())));
    return unseen.map(
        other -> head.calibrated(plain, false).score(byGroup.get(), examples, List.of()));
  }

  @Override
  public Optional<List<FieldSites>> sites() {
    List<Solution> all = posterior.solutions();
    return Optional.of(
        each(
            all.size(),
            k ->
                new FieldSites(
                    leftOut.get().get(k), all.get(k).precisions(), all.get(k).weights())));
  }

  @Override
  public List<FieldSites> sites(Supplier<Observations> training) {
    return sites().orElseThrow();
  }

  @Override
  public void write(Encoding encoding, Target target, Head head, Json.Fields model) {
    Json.Fields sampled = Json.object().put("log_evidence", posterior.logEvidence());
    posterior
        .logEvidenceError()
        .ifPresent(error -> model.put("monte_carlo", sampled.put("error", error)));
    model
        .put("fields", new Json.Items(each(posterior.solutions().size(), this::writeField)))
        .put("rows", new Json.Items(each(examples.count(), i -> writeRow(i, encoding, target))));
  }

  private Json writeField(int field) {
    Solution solution = posterior.solutions().get(field);
    Json.Fields json =
        Json.object()
            .put("log_evidence", solution.logEvidence())
            .put("errors", solution.errors())
            .put("weights", solution.weights())
            .put("precisions", solution.precisions());
    put(json, "loo", leftOut.get().get(field));
    if (!examples.groups().isEmpty()) {
      put(json, "group", byGroup.get().get(field));
    }
    unseen.ifPresent(fields -> put(json, "unseen", fields.get(field)));
    return json;
  }

  private static void put(Json.Fields json, String kind, Fields fields) {
    json.put(kind + "_means", fields.means()).put(kind + "_variances", fields.variances());
    if (fields.noises().length > 0) {
      json.put(kind + "_noises", fields.noises());
    }
  }

  private Json writeRow(int i, Encoding encoding, Target target) {
    Json.Fields json = examples.names().get(i).toJson(encoding.hasDeclaredId());
    target.write(examples.labels().get(i), json);
    json.put("inputs", examples.inputs()[i]);
    if (examples.weights()[i] != 1) {
      json.put("weight", examples.weights()[i]);
    }
    String key = examples.keys().isEmpty() ? "" : examples.keys().get(i);
    String unit = examples.groups().isEmpty() ? key : examples.groups().get(i);
    if (!examples.keys().isEmpty()) {
      json.put("group", key);
    }
    return unit.equals(key) ? json : json.put("unit", unit);
  }

  /** From the content of a model file. */
  public static KeptRows read(
      Json json, Encoding encoding, Target target, GaussianProcess process) {
    Examples examples = readExamples(json.get("rows").items(), encoding, target);
    List<Json> fields = json.get("fields").items();
    List<Fields> leftOut = readFields(fields, "loo", examples.count());
    List<Fields> byGroup =
        examples.groups().isEmpty() ? leftOut : readFields(fields, "group", examples.count());
    List<Solution> solutions =
        each(fields.size(), k -> readSolution(fields.get(k), leftOut.get(k)));
    DensePosterior solved =
        new DensePosterior(
            process.among(examples.groupNumbers()),
            examples.inputs(),
            solutions,
            json.get("origin").get("tolerance").number());
    return new KeptRows(
        examples,
        json.find("monte_carlo").isPresent()
            ? sampled(
                json,
                solved,
                target
                    .observations(examples.discounted(process.shared()))
                    .noisier(leftOut.get(0).noises()))
            : solved,
        () -> leftOut,
        () -> byGroup,
        fields
            .get(0)
            .find("unseen_means")
            .map(saved -> readFields(fields, "unseen", examples.count())));
  }

  private static DensePosterior sampled(Json json, DensePosterior guide, Observations data) {
    Json saved = json.get("monte_carlo");
    return new ExactPosterior(
        guide,
        Methods.sampling(Options.restored(json.get("options")), data),
        Optional.of(
            new ExactPosterior.Estimate(
                saved.get("log_evidence").number(), saved.get("error").number())),
        Progress.NONE);
  }

  private static Solution readSolution(Json json, Fields leftOut) {
    int rows = leftOut.count();
    return Solution.of(
        json.list("weights", rows).numbers(),
        json.list("precisions", rows).numbers(),
        leftOut,
        json.get("log_evidence").number(),
        json.get("errors").numbers());
  }

  private static List<Fields> readFields(List<Json> fields, String kind, int rows) {
    return fields.stream()
        .map(
            json ->
                new Fields(
                        json.list(kind + "_means", rows).numbers(),
                        json.list(kind + "_variances", rows).numbers())
                    .noisier(
                        json.find(kind + "_noises")
                            .map(saved -> json.list(kind + "_noises", rows).numbers())
                            .orElse(new double[0])))
        .toList();
  }

  private static double[] inputs(Json row, Columns columns) {
    double[] inputs = row.get("inputs").numbers();
    Json.Malformed.unless(columns.fit(inputs), "a row's inputs do not fit the columns");
    return inputs;
  }

  private static Examples readExamples(List<Json> rows, Encoding encoding, Target target) {
    List<String> keys = GroupCodes.restored(texts(rows, "group"));
    List<String> units = texts(rows, "unit");
    Columns columns = TrainingSet.columnsOf(encoding);
    return new Examples(
        Vectors.rows(rows.size(), i -> inputs(rows.get(i), columns)),
        rows.stream().map(target::readLabel).toList(),
        rows.stream().map(RowName::fromJson).toList(),
        Vectors.of(rows.size(), i -> rows.get(i).find("weight").map(Json::number).orElse(1.0)),
        keys,
        units.isEmpty() && encoding.columnFor(Role.GROUP).isPresent() ? keys : units);
  }

  /** Every row has it, or none. */
  private static List<String> texts(List<Json> rows, String key) {
    return rows.stream().anyMatch(row -> row.find(key).isPresent())
        ? rows.stream().map(row -> row.get(key).text()).toList()
        : List.of();
  }

  private static <T> List<T> each(int count, IntFunction<T> item) {
    return IntStream.range(0, count).mapToObj(item).toList();
  }
}
