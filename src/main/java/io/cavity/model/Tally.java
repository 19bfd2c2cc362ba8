package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.targets.RowName;
import io.cavity.targets.Scatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Totals of predictions against the truth, in memory that hardly grows. Not thread-safe. */
final class Tally {
  /** How many suspects a model keeps once its rows are gone. */
  private static final int SUSPECTS_KEPT = 100;

  /** Each milestone has this many times the rows of the one before. */
  private static final double STRIDE = 1.19;

  /** The sums that are kept for each class, in their order. */
  static final int ROWS = 0;

  static final int CORRECT = 1;
  static final int WEIGHT = 2;
  static final int CORRECT_WEIGHT = 3;
  static final int SUMS = 4;

  /** A row whose label is not its most probable class. */
  record Miss(RowName row, String label, double probability, String predicted) {}

  private final int mostSuspects;
  private final Map<String, double[]> sums = new HashMap<>();
  private final List<Miss> suspects = new ArrayList<>();
  private final List<Milestone> milestones = new ArrayList<>();
  private final Map<String, Integer> missed = new HashMap<>();
  private Milestone total = new Milestone(0, 0, 0, 0, 0);

  /** Empty if some of the rows are from a file that did not keep it. */
  private Optional<Scatter> scatter = Optional.of(Scatter.NONE);

  /** Empty unless there are rows of grades. */
  private Optional<GradeErrors.Builder> grades = Optional.empty();

  Tally(int mostSuspects) {
    this.mostSuspects = mostSuspects;
  }

  /**
   * From totals alone, without suspects: the sums of each class, the loss, any {@link Scatter}, and
   * after that any sums of {@link GradeErrors}.
   */
  static Tally of(List<String> classes, double[] totals) {
    Tally tally = new Tally(SUSPECTS_KEPT);
    double[] all = new double[SUMS];
    for (int k = 0; k < classes.size(); k++) {
      double[] own = Arrays.copyOfRange(totals, SUMS * k, SUMS * (k + 1));
      tally.sums.put(classes.get(k), own);
      Vectors.add(all, 1, own, 0, SUMS);
    }
    tally.total =
        new Milestone(
            Math.toIntExact((long) all[ROWS]),
            (int) (all[ROWS] - all[CORRECT]),
            totals[SUMS * classes.size()],
            all[WEIGHT],
            all[WEIGHT] - all[CORRECT_WEIGHT]);
    double[] rest = Arrays.copyOfRange(totals, SUMS * classes.size() + 1, totals.length);
    tally.scatter =
        rest.length == 0
            ? Optional.empty()
            : Optional.of(new Scatter(Arrays.copyOf(rest, Scatter.SIZE)));
    if (rest.length > Scatter.SIZE) {
      tally.keepGrades(classes, Arrays.copyOfRange(rest, Scatter.SIZE, rest.length));
    }
    return tally;
  }

  private void keepGrades(List<String> classes, double[] sums) {
    grades = Optional.of(new GradeErrors(classes, sums).among(classes));
  }

  /** Among these classes, if they are grades. */
  Optional<GradeErrors> gradeErrors(List<String> classes) {
    return grades.map(own -> own.build().among(classes).build());
  }

  /** Of the same rows, had each been given these log probabilities and put in this class. */
  Tally guessing(List<String> classes, double[] logProbabilities, int guess) {
    double[] totals = new double[SUMS * classes.size() + 1];
    for (int k = 0; k < classes.size(); k++) {
      double[] own = sums(classes.get(k));
      int right = k == guess ? 1 : 0;
      double[] guessed = {own[ROWS], right * own[ROWS], own[WEIGHT], right * own[WEIGHT]};
      System.arraycopy(guessed, 0, totals, SUMS * k, SUMS);
      totals[SUMS * classes.size()] -= own[WEIGHT] * logProbabilities[k];
    }
    Tally guessed = of(classes, totals);
    guessed.grades = grades.map(own -> new GradeErrors.Builder(classes));
    for (int k = 0; k < classes.size() && guessed.grades.isPresent(); k++) {
      guessed.grades.get().add(k, guess, logProbabilities, sums(classes.get(k))[WEIGHT]);
    }
    return guessed;
  }

  /** Notes that a class's field starts only now. */
  void begin(String className) {
    missed.put(className, total.rows());
  }

  /** For each class, the share of the rows so far, and the next, that its field learns. */
  double[] exposures(List<String> classes) {
    return classes.stream()
        .mapToDouble(name -> 1 - missed.getOrDefault(name, 0) / (total.rows() + 1.0))
        .toArray();
  }

  /** A copy that keeps only the worst suspects. */
  Tally brief() {
    Tally copy = new Tally(SUSPECTS_KEPT);
    sums.forEach((name, own) -> copy.sums.put(name, own.clone()));
    copy.suspects.addAll(suspects().stream().limit(SUSPECTS_KEPT).toList());
    copy.milestones.addAll(milestones);
    copy.missed.putAll(missed);
    copy.total = total;
    copy.scatter = scatter;
    copy.grades = grades.map(GradeErrors.Builder::copy);
    return copy;
  }

  void add(Predictions predictions, int row, int truth, double weight, Supplier<RowName> name) {
    if (total.rows() == Integer.MAX_VALUE) {
      throw new InputException(
          Code.PAST_LIMIT, "A model can learn from %s rows at most.", total.rows());
    }
    String label = predictions.classes().get(truth);
    double logProbability = predictions.logProbability(row, truth);
    int wrong = predictions.choice(row) == truth ? 0 : 1;
    total =
        new Milestone(
            total.rows() + 1,
            total.errors() + wrong,
            total.loss() - weight * logProbability,
            total.weight() + weight,
            total.wrongWeight() + wrong * weight);
    scatter = scatter.map(sums -> sums.plus(-weight * logProbability, weight));
    if (predictions.areGrades()) {
      addGrade(predictions, row, truth, weight);
    }
    double[] more = {1, 1 - wrong, weight, (1 - wrong) * weight};
    Vectors.add(sums.computeIfAbsent(label, fresh -> new double[SUMS]), 1, more, 0, SUMS);
    if (milestones.isEmpty()
        || total.rows() >= STRIDE * milestones.get(milestones.size() - 1).rows()) {
      milestones.add(total);
    }
    if (predictions.likeliest(row) != truth) {
      String predicted = predictions.classes().get(predictions.likeliest(row));
      suspects.add(new Miss(name.get(), label, Math.exp(logProbability), predicted));
      if (suspects.size() / 2 > mostSuspects) {
        List<Miss> worst = suspects();
        suspects.clear();
        suspects.addAll(worst);
      }
    }
  }

  private void addGrade(Predictions predictions, int row, int truth, double weight) {
    List<String> all = predictions.classes();
    GradeErrors.Builder errors =
        grades
            .map(own -> own.isFor(all) ? own : own.build().among(all))
            .orElseGet(() -> new GradeErrors.Builder(all));
    double[] logs = Vectors.of(all.size(), k -> predictions.logProbability(row, k));
    errors.add(truth, predictions.choice(row), logs, weight);
    grades = Optional.of(errors);
  }

  Milestone total() {
    return total;
  }

  /** The rows so far were not independent, but these units were. */
  void regroup(Scatter byGroup) {
    scatter = Optional.of(byGroup);
  }

  OptionalDouble lossError() {
    return scatter
        .map(sums -> sums.standardError(total.loss() / total.weight(), total.weight()))
        .orElse(OptionalDouble.empty());
  }

  /** The milestones, and the total. */
  List<Milestone> history() {
    return Stream.concat(milestones.stream(), Stream.of(total)).distinct().toList();
  }

  double[] sums(String className) {
    return sums.getOrDefault(className, new double[SUMS]);
  }

  /** The weight of each class's rows. */
  double[] masses(List<String> classes) {
    return each(classes, WEIGHT);
  }

  private double[] each(List<String> classes, int sum) {
    return classes.stream().mapToDouble(name -> sums(name)[sum]).toArray();
  }

  boolean isWeighted() {
    return sums.values().stream()
        .anyMatch(own -> own[WEIGHT] != own[ROWS] || own[CORRECT_WEIGHT] != own[CORRECT]);
  }

  List<Miss> suspects() {
    return suspects.stream()
        .sorted(Comparator.comparingDouble(Miss::probability))
        .limit(mostSuspects)
        .toList();
  }

  Json toJson(List<String> classes, boolean withIds) {
    Json.Fields json =
        Json.object()
            .put("loss", total.loss())
            .put("milestones", Json.of(milestones, Milestone::toJson))
            .put("rows", each(classes, ROWS))
            .put("missed", Vectors.of(classes.size(), k -> missed.getOrDefault(classes.get(k), 0)))
            .put("correct", each(classes, CORRECT))
            .put("suspects", Json.of(brief().suspects, miss -> toJson(miss, withIds)));
    scatter.ifPresent(sums -> json.put("scatter", sums.sums()));
    gradeErrors(classes).ifPresent(errors -> json.put("grades", errors.sums()));
    return isWeighted()
        ? json.put("weight", masses(classes)).put("correct_weight", each(classes, CORRECT_WEIGHT))
        : json;
  }

  private static Json toJson(Miss miss, boolean withId) {
    Json.Fields json = miss.row.toJson(withId).put("label", miss.label);
    return json.put("probability", miss.probability).put("predicted", miss.predicted);
  }

  static Tally fromJson(Json json, List<String> classes) {
    List<String> keys =
        json.find("weight").isPresent()
            ? List.of("rows", "correct", "weight", "correct_weight")
            : List.of("rows", "correct", "rows", "correct");
    double[][] columns =
        Vectors.rows(SUMS, sum -> json.list(keys.get(sum), classes.size()).numbers());
    double[] sums = Vectors.of(SUMS * classes.size(), i -> columns[i % SUMS][i / SUMS]);
    Tally tally = of(classes, Vectors.join(sums, new double[] {json.get("loss").number()}));
    tally.scatter =
        json.find("scatter")
            .map(saved -> new Scatter(json.list("scatter", Scatter.SIZE).numbers()));
    if (json.find("grades").isPresent()) {
      tally.keepGrades(classes, json.list("grades", classes.size() * classes.size() + 1).numbers());
    }
    double[] missed = json.list("missed", classes.size()).numbers();
    classes.forEach(name -> tally.missed.put(name, (int) missed[classes.indexOf(name)]));
    tally.milestones.addAll(json.get("milestones").items(Milestone::fromJson));
    tally.suspects.addAll(json.get("suspects").items(Tally::readMiss));
    return tally;
  }

  private static Miss readMiss(Json json) {
    return new Miss(
        RowName.fromJson(json),
        json.get("label").text(),
        json.get("probability").number(),
        json.get("predicted").text());
  }
}
