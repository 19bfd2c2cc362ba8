package io.cavity.model;

import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.inference.JointField;
import io.cavity.kernel.NewRows;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * One field at several rows together, without the noise. It is Gaussian, but under the exact
 * method, where these are its moments.
 *
 * @param className the class that the field speaks for: of two, the later
 */
public record Latent(String className, double[] means, double[][] covariance) {
  /** A covariance takes memory in the square of the rows. */
  private static final int MOST_ROWS = 10_000;

  /** A direction with less than this share of the largest variance is rounding. */
  private static final double NEGLIGIBLE = 1e-12;

  static List<Latent> of(Model model, Table table) {
    int rows = table.rowCount();
    Require.that(
        rows >= 1 && rows <= MOST_ROWS,
        "The rows of a joint covariance",
        "from 1 to " + MOST_ROWS,
        rows);
    List<JointField> fields =
        model.posterior().joint(NewRows.of(model.encoding().encoder().inputs(table)));
    List<String> names = model.target().fields();
    return IntStream.range(0, names.size())
        .mapToObj(k -> new Latent(names.get(k), fields.get(k).means(), fields.get(k).covariance()))
        .toList();
  }

  /** So many draws from the Gaussian of these moments, each with a value for every row. */
  public double[][] draws(int count, long seed) {
    Require.atLeast("The number of draws", 0, count);
    List<double[]> directions = directions();
    Random random = new Random(seed);
    return Vectors.rows(
        count,
        draw -> {
          double[] field = means.clone();
          directions.forEach(
              direction -> Vectors.add(field, random.nextGaussian(), direction, 0, field.length));
          return field;
        });
  }

  /** The columns of a pivoted Cholesky factor, since the covariance of close rows is singular. */
  private List<double[]> directions() {
    double[] left = Vectors.of(means.length, i -> covariance[i][i]);
    double floor = NEGLIGIBLE * Vectors.maxAbs(left);
    List<double[]> directions = new ArrayList<>();
    while (directions.size() < left.length && left[Vectors.argMax(left)] > floor) {
      int pivot = Vectors.argMax(left);
      double[] rest = covariance[pivot].clone();
      directions.forEach(earlier -> Vectors.add(rest, -earlier[pivot], earlier, 0, rest.length));
      double[] direction = Vectors.times(1 / Math.sqrt(left[pivot]), rest);
      Arrays.setAll(left, i -> i == pivot ? 0 : left[i] - direction[i] * direction[i]);
      directions.add(direction);
    }
    return directions;
  }
}
