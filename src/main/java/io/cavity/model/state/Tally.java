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
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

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

  /**
   * From totals alone, without suspects: the four numbers of each class's {@link Recall}, and then
   * the loss.
   */
  static Tally of(List<String> classes, double[] totals) {
    Tally tally = new Tally(SUSPECTS_KEPT);
    double[] all = new double[4];
    for (int k = 0; k < classes.size(); k++) {
      double[] own = Arrays.copyOfRange(totals, 4 * k, 4 * k + 4);
      tally.recalls.put(
          classes.get(k), new Recall(classes.get(k), (int) own[0], (int) own[1], own[2], own[3]));
      Vectors.add(all, 1, own, 0, 4);
    }
    tally.total =
        new Milestone(
            Math.toIntExact((long) all[0]),
            (int) (all[0] - all[1]),
            totals[4 * classes.size()],
            all[2],
            all[2] - all[3]);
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

  public void add(
      Predictions predictions, int row, int truth, double weight, Supplier<RowName> name) {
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
    Recall before = recall(label);
    recalls.put(
        label,
        new Recall(
            label,
            before.rows() + 1,
            before.correct() + 1 - wrong,
            before.weight() + weight,
            before.correctWeight() + (1 - wrong) * weight));
    if (milestones.isEmpty()
        || total.rows() >= STRIDE * milestones.get(milestones.size() - 1).rows()) {
      milestones.add(total);
    }
    if (predictions.likeliest(row) != truth) {
      suspects.add(
          new Suspect(
              name.get(),
              label,
              Math.exp(logProbability),
              predictions.classes().get(predictions.likeliest(row))));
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

  /** The weight of each class's rows. */
  public double[] masses(List<String> classes) {
    return each(classes, Recall::weight);
  }

  private double[] each(List<String> classes, ToDoubleFunction<Recall> number) {
    return classes.stream().map(this::recall).mapToDouble(number).toArray();
  }

  public boolean isWeighted() {
    return recalls.values().stream()
        .anyMatch(r -> r.weight() != r.rows() || r.correctWeight() != r.correct());
  }

  public List<Suspect> suspects() {
    return suspects.stream()
        .sorted(Comparator.comparingDouble(Suspect::probability))
        .limit(mostSuspects)
        .toList();
  }

  public Json toJson(List<String> classes, boolean withIds) {
    Json.Fields json =
        Json.object()
            .put("loss", total.loss())
            .put("milestones", Json.of(milestones, Tally::toJson))
            .put("rows", each(classes, Recall::rows))
            .put(
                "missed",
                classes.stream().mapToDouble(name -> missed.getOrDefault(name, 0)).toArray())
            .put("correct", each(classes, Recall::correct))
            .put(
                "suspects",
                Json.of(
                    brief().suspects,
                    s ->
                        s.row()
                            .toJson(withIds)
                            .put("label", s.label())
                            .put("probability", s.probability())
                            .put("predicted", s.predicted())));
    return isWeighted()
        ? json.put("weight", masses(classes))
            .put("correct_weight", each(classes, Recall::correctWeight))
        : json;
  }

  private static Json toJson(Milestone milestone) {
    double[] numbers = {
      milestone.rows(),
      milestone.errors(),
      milestone.loss(),
      milestone.weight(),
      milestone.wrongWeight()
    };
    return Json.of(
        Arrays.copyOf(numbers, numbers[3] == numbers[0] && numbers[4] == numbers[1] ? 3 : 5));
  }

  public static Tally fromJson(Json json, List<String> classes) {
    List<double[]> columns =
        (json.find("weight").isPresent()
                ? Stream.of("rows", "correct", "weight", "correct_weight")
                : Stream.of("rows", "correct", "rows", "correct"))
            .map(key -> json.list(key, classes.size()).numbers())
            .toList();
    Tally tally =
        of(
            classes,
            Vectors.of(
                4 * classes.size() + 1,
                i ->
                    i < 4 * classes.size()
                        ? columns.get(i % 4)[i / 4]
                        : json.get("loss").number()));
    double[] missed = json.list("missed", classes.size()).numbers();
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
    Json.Malformed.unless(
        numbers.size() == 3 || numbers.size() == 5, "a milestone has the wrong length");
    return new Milestone(
        numbers.get(0).integer(),
        numbers.get(1).integer(),
        numbers.get(2).number(),
        numbers.get(numbers.size() == 3 ? 0 : 3).number(),
        numbers.get(numbers.size() == 3 ? 1 : 4).number());
  }
}
