package io.cavity.model.state;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.model.Assessment.Milestone;
import io.cavity.model.Assessment.Recall;
import io.cavity.model.Assessment.Suspect;
import io.cavity.model.Predictions;
import io.cavity.model.RowName;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Totals of predictions against the truth, in memory that hardly grows. Not thread-safe. */
public final class Tally {
  /** How many suspects a model keeps once its rows are gone. */
  static final int SUSPECTS_KEPT = 100;

  /** Each milestone has this many times the rows of the one before. */
  private static final double STRIDE = 1.19;

  private final int mostSuspects;
  private final Map<String, Recall> recalls = new HashMap<>();
  private final List<Suspect> suspects = new ArrayList<>();
  private final List<Milestone> milestones = new ArrayList<>();
  private final Map<String, Integer> missed = new HashMap<>();
  private Milestone total = new Milestone(0, 0, 0);

  public Tally(int mostSuspects) {
    this.mostSuspects = mostSuspects;
  }

  /** From the right predictions of each class, followed by the loss. */
  static Tally of(List<String> classes, double[] rows, double[] hitsAndLoss) {
    return of(classes, rows, hitsAndLoss, hitsAndLoss[rows.length]);
  }

  /** From totals alone, without suspects. */
  static Tally of(List<String> classes, double[] rows, double[] correct, double loss) {
    Tally tally = new Tally(SUSPECTS_KEPT);
    for (int k = 0; k < rows.length; k++) {
      tally.recalls.put(
          classes.get(k), new Recall(classes.get(k), (int) rows[k], (int) correct[k]));
    }
    int total = Math.toIntExact((long) Vectors.sum(rows.length, k -> rows[k]));
    tally.total =
        new Milestone(total, total - (int) Vectors.sum(rows.length, k -> correct[k]), loss);
    return tally;
  }

  /** Notes that a class's field starts only now. */
  public void begin(String className) {
    missed.put(className, total.rows());
  }

  /** For each class, the share of the rows so far, and the next, that its field learns. */
  public double[] exposures(List<String> classes) {
    return classes.stream()
        .mapToDouble(name -> 1 - missed.getOrDefault(name, 0) / (total.rows() + 1.0))
        .toArray();
  }

  /** A copy that keeps only the worst suspects. */
  public Tally brief() {
    Tally copy = new Tally(SUSPECTS_KEPT);
    copy.recalls.putAll(recalls);
    copy.suspects.addAll(suspects().stream().limit(SUSPECTS_KEPT).toList());
    copy.milestones.addAll(milestones);
    copy.missed.putAll(missed);
    copy.total = total;
    return copy;
  }

  public void add(Predictions predictions, int row, int truth, Supplier<RowName> name) {
    if (total.rows() == Integer.MAX_VALUE) {
      throw new InputException(
          Code.PAST_LIMIT, "A model can learn from %s rows at most.", total.rows());
    }
    String label = predictions.classes().get(truth);
    double logProbability = predictions.logProbability(row, truth);
    int wrong = predictions.choice(row) == truth ? 0 : 1;
    total = new Milestone(total.rows() + 1, total.errors() + wrong, total.loss() - logProbability);
    Recall before = recall(label);
    recalls.put(label, new Recall(label, before.rows() + 1, before.correct() + 1 - wrong));
    if (milestones.isEmpty()
        || total.rows() >= STRIDE * milestones.get(milestones.size() - 1).rows()) {
      milestones.add(total);
    }
    if (wrong == 1) {
      suspects.add(
          new Suspect(name.get(), label, Math.exp(logProbability), predictions.label(row)));
      if (suspects.size() / 2 > mostSuspects) {
        List<Suspect> worst = suspects();
        suspects.clear();
        suspects.addAll(worst);
      }
    }
  }

  public Milestone total() {
    return total;
  }

  public List<Milestone> milestones() {
    return List.copyOf(milestones);
  }

  public Recall recall(String className) {
    return recalls.getOrDefault(className, new Recall(className, 0, 0));
  }

  public double[] counts(List<String> classes) {
    return classes.stream().mapToDouble(name -> recall(name).rows()).toArray();
  }

  public List<Suspect> suspects() {
    return suspects.stream()
        .sorted(Comparator.comparingDouble(Suspect::probability))
        .limit(mostSuspects)
        .toList();
  }

  public Json toJson(List<String> classes) {
    return Json.object()
        .put("loss", total.loss())
        .put("milestones", Json.of(milestones, Tally::toJson))
        .put("rows", counts(classes))
        .put("missed", classes.stream().mapToDouble(name -> missed.getOrDefault(name, 0)).toArray())
        .put("correct", classes.stream().mapToDouble(name -> recall(name).correct()).toArray())
        .put(
            "suspects",
            Json.of(
                brief().suspects,
                s ->
                    s.row()
                        .toJson()
                        .put("label", s.label())
                        .put("probability", s.probability())
                        .put("predicted", s.predicted())));
  }

  private static Json toJson(Milestone milestone) {
    return Json.of(new double[] {milestone.rows(), milestone.errors(), milestone.loss()});
  }

  public static Tally fromJson(Json json, List<String> classes) {
    double[] rows = json.list("rows", classes.size()).numbers();
    Tally tally =
        of(classes, rows, json.list("correct", rows.length).numbers(), json.get("loss").number());
    double[] missed = json.list("missed", rows.length).numbers();
    classes.forEach(name -> tally.missed.put(name, (int) missed[classes.indexOf(name)]));
    tally.milestones.addAll(json.get("milestones").items(Tally::milestone));
    tally.suspects.addAll(
        json.get("suspects")
            .items(
                s ->
                    new Suspect(
                        RowName.fromJson(s),
                        s.get("label").text(),
                        s.get("probability").number(),
                        s.get("predicted").text())));
    return tally;
  }

  private static Milestone milestone(Json json) {
    List<Json> numbers = json.items();
    Json.Malformed.unless(numbers.size() == 3, "a milestone has the wrong length");
    return new Milestone(
        numbers.get(0).integer(), numbers.get(1).integer(), numbers.get(2).number());
  }
}
