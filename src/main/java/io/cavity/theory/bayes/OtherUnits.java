package io.cavity.theory.bayes;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.special.Erf;

/** A rule for averaging over the fields of all the units of a tree but the first. */
interface OtherUnits {
  /** The fields z = γt, with weights that are right up to a common factor. */
  List<Vote> votes(double sharpness);

  /**
   * How the other units vote at one node of the rule.
   *
   * @param tied the probability that they leave the vote to the first unit
   * @param doubt Σ φ(z) over them
   */
  record Vote(double weight, double against, double tied, double inFavour, double doubt) {
    private static final double NEGLIGIBLE = 1e-20;

    /** Builds the distribution of the count in favour one unit at a time, without its far tails. */
    static Vote of(double weight, double... fields) {
      double[] count = new double[fields.length + 1];
      count[0] = 1;
      int low = 0;
      int high = 0;
      double doubt = 0;
      for (double z : fields) {
        double tail = Normal.cdf(-Math.abs(z));
        double yes = z < 0 ? tail : 1 - tail;
        double no = z < 0 ? 1 - tail : tail;
        doubt += Normal.density(z);
        for (int n = ++high; n > low; n--) {
          count[n] = no * count[n] + yes * count[n - 1];
        }
        count[low] *= no;
        while (count[low] < NEGLIGIBLE) {
          count[low++] = 0;
        }
        while (count[high] < NEGLIGIBLE) {
          count[high--] = 0;
        }
      }
      int half = fields.length / 2;
      double against = Vectors.sum(half, n -> count[n]);
      double inFavour = Vectors.sum(half, n -> count[half + 1 + n]);
      return new Vote(weight, against, count[half], inFavour, doubt);
    }
  }

  /**
   * A product rule for two units. One node stands for all the fields at which a unit is certain.
   */
  static OtherUnits pair() {
    Quadrature rule = new Quadrature(24);
    return sharpness -> {
      double reach = 7.5 / Math.max(1, sharpness);
      List<Quadrature.Node> nodes = new ArrayList<>();
      for (Quadrature.Node t : rule.split(-reach, 0, reach, 1)) {
        nodes.add(new Quadrature.Node(sharpness * t.at(), t.weight() * Normal.density(t.at())));
      }
      nodes.add(new Quadrature.Node(Double.NEGATIVE_INFINITY, Normal.cdf(-reach)));
      nodes.add(new Quadrature.Node(Double.POSITIVE_INFINITY, Normal.cdf(-reach)));
      return nodes.stream()
          .flatMap(a -> nodes.stream().map(b -> Vote.of(a.weight() * b.weight(), a.at(), b.at())))
          .toList();
    };
  }

  /**
   * Sobol points under a random digital shift. As q → 1 only fields whose signs tie matter, so
   * those are a stratum of their own, to which every point gives its sizes.
   */
  static OtherUnits sampled(Majority majority, int points, SplittableRandom random) {
    int others = majority.units() - 1;
    SobolSequenceGenerator sobol = new SobolSequenceGenerator(others);
    long[] shift = random.longs(others, 0, 1L << 32).toArray();
    List<double[]> tied = new ArrayList<>();
    List<double[]> untied = new ArrayList<>();
    for (int i = 0; i < points; i++) {
      double[] u = sobol.nextVector();
      double[] t = Vectors.of(others, k -> normal((long) (u[k] * 0x1p32) ^ shift[k]));
      tied.add(Vectors.of(others, k -> k % 2 == 0 ? Math.abs(t[k]) : -Math.abs(t[k])));
      if (2 * Arrays.stream(t).filter(field -> field > 0).count() != others) {
        untied.add(t);
      }
    }
    double tie = majority.tie();
    return sharpness ->
        Stream.concat(
                tied.stream().map(t -> Vote.of(tie, Vectors.times(sharpness, t))),
                untied.stream().map(t -> Vote.of(1, Vectors.times(sharpness, t))))
            .toList();
  }

  /** The quantile of 32 uniform bits. */
  private static double normal(long bits) {
    return Math.sqrt(2) * Erf.erfInv((bits + 0.5) * 0x1p-31 - 1);
  }
}
