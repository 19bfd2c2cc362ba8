package io.cavity.model;

import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleBiFunction;

/** How far predicted grades are from the true ones. Rows count by their weights. */
public final class GradeErrors {
  private final List<String> grades;

  /** The weight of the rows by true and then predicted grade, and last the total ranked score. */
  private final double[] sums;

  GradeErrors(List<String> grades, double[] sums) {
    this.grades = grades;
    this.sums = sums;
  }

  /** Gathers rows. Not thread-safe. */
  public static final class Builder {
    private final List<String> grades;
    private final double[] sums;

    /** For these grades, lowest first, which rows name by their positions. */
    public Builder(List<String> grades) {
      this.grades = grades;
      this.sums = new double[grades.size() * grades.size() + 1];
    }

    /** Whether it is for just these grades. */
    boolean isFor(List<String> others) {
      return grades.equals(others);
    }

    public void add(int truth, int predicted, double[] logProbabilities, double weight) {
      GradeErrors.add(sums, truth, predicted, logProbabilities, weight);
    }

    Builder copy() {
      return build().among(grades);
    }

    public GradeErrors build() {
      return new GradeErrors(grades, sums.clone());
    }
  }

  static void add(double[] sums, int truth, int predicted, double[] logs, double weight) {
    sums[truth * logs.length + predicted] += weight;
    double below = 0;
    for (int k = 0; k < logs.length - 1; k++) {
      below += Math.exp(logs[k]);
      sums[sums.length - 1] += weight * Math.pow(below - (truth <= k ? 1 : 0), 2);
    }
  }

  /** The same rows, to go on from among these grades, which may be more. */
  Builder among(List<String> all) {
    Builder more = new Builder(all);
    int[] places = grades.stream().mapToInt(all::indexOf).toArray();
    for (int cell = 0; cell < sums.length - 1; cell++) {
      more.sums[places[cell / places.length] * all.size() + places[cell % places.length]] =
          sums[cell];
    }
    more.sums[more.sums.length - 1] = sums[sums.length - 1];
    return more;
  }

  /**
   * The mean distance of the predicted grade from the true one: in their own units if they are
   * rising numbers, and otherwise in steps.
   */
  public double meanAbsoluteError() {
    double[] points = GradeScale.of(grades).points();
    return mean((truth, predicted) -> Math.abs(points[truth] - points[predicted]));
  }

  /**
   * Cohen's kappa with quadratic weights on the steps: 1 is perfect, and 0 is chance. Empty if
   * every label and prediction is one grade.
   */
  public OptionalDouble kappa() {
    double truth = mean((t, p) -> t);
    double predicted = mean((t, p) -> p);
    double covariance = mean((t, p) -> (t - truth) * (p - predicted));
    double missed = mean((t, p) -> Math.pow(t - p, 2));
    // Chance would miss by as much, plus twice the covariance.
    double chance = missed + 2 * covariance;
    return chance > 1e-20
        ? OptionalDouble.of(Math.abs(covariance) < 1e-12 * chance ? 0 : 1 - missed / chance)
        : OptionalDouble.empty();
  }

  /** The squared error of the chance of being at most each grade, summed over the grades. */
  public double rankedProbabilityScore() {
    return weight() == 0 ? 0 : sums[sums.length - 1] / weight();
  }

  private double weight() {
    return Vectors.sum(sums, 0, sums.length - 1);
  }

  private double mean(ToDoubleBiFunction<Integer, Integer> ofTruthAndPrediction) {
    int size = grades.size();
    double total =
        Vectors.sum(
            size * size,
            cell -> sums[cell] * ofTruthAndPrediction.applyAsDouble(cell / size, cell % size));
    return weight() == 0 ? 0 : total / weight();
  }

  double[] sums() {
    return sums.clone();
  }
}
