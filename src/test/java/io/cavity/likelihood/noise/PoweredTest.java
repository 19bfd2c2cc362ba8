package io.cavity.likelihood.noise;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;
import java.util.List;
import java.util.TreeSet;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.junit.jupiter.api.Test;

class PoweredTest {
  private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(8);
  private static final double OPEN = Double.POSITIVE_INFINITY;

  private static final List<Pointwise> TERMS =
      List.of(
          new Between(0, 0, new Outliers(0.99), 1, 0),
          new Between(0, 0.5, new Outliers(0.4), 1, 0),
          new Between(0, 300, Noise.GAUSSIAN, 1, 0),
          new Between(0, OPEN, Noise.GAUSSIAN, 1, 0),
          new Between(-OPEN, 0, new Outliers(0.8), 1, 0),
          new Between(0, 0, StudentT.USUAL, 1, 0),
          Count.of(0, 0),
          Count.of(3, 0),
          Count.of(2e6, 0));

  /** By Gauss's rule, on panels that widen from each place where anything may happen. */
  private static void check(
      RowTerm fast, Pointwise term, double weight, double mean, double variance, double accuracy) {
    Tilted found = fast.tilt(mean, variance);
    double logZ = fast.logZ(mean, variance);
    double deviation = Math.sqrt(variance * found.shrinkage());
    double inside = Math.max(0, term.depth(term.anchor()));
    double reach = 12 * Math.sqrt(variance) + Math.abs(found.mean() - mean);
    TreeSet<Double> edges = new TreeSet<>();
    for (double at : List.of(mean, found.mean(), term.anchor() - inside, term.anchor() + inside)) {
      for (double d = Math.min(deviation, term.grain()) / 4; d < reach; d *= 1.4) {
        edges.addAll(List.of(at - d, at + d));
      }
    }
    double[] sums = new double[3];
    double low = edges.first();
    for (double high : edges) {
      for (int k = 0; k < RULE.getNumberOfPoints(); k++) {
        double h = (low + high + (high - low) * RULE.getPoint(k)) / 2;
        double height = weight * term.at(h).value() - Math.pow(h - mean, 2) / (2 * variance);
        for (int power = 0; power < 3; power++) {
          sums[power] +=
              RULE.getWeight(k)
                  * (high - low)
                  * Math.exp(height - logZ)
                  * Math.pow((h - found.mean()) / deviation, power)
                  / Math.sqrt(8 * Math.PI * variance);
        }
      }
      low = high;
    }
    String name = "%s^%s at N(%s, %s)".formatted(term, weight, mean, variance);
    double allowed = accuracy + 1e-13 * Math.abs(logZ);
    assertEquals(1, sums[0], allowed, name);
    assertEquals(0, sums[1], allowed, name);
    assertEquals(1, sums[2], allowed, name);
  }

  private static void checkAll(List<Double> weights, List<Double> variances, double accuracy) {
    for (Pointwise term : TERMS) {
      for (double weight : weights) {
        for (double ratio : variances) {
          for (double z : List.of(-20.0, -1.0, 2.5)) {
            double mean = term.anchor() + z * Math.sqrt((1 + ratio) * term.noise());
            check(Powered.of(term, weight), term, weight, mean, ratio * term.noise(), accuracy);
          }
        }
      }
    }
  }

  @Test
  void usualPowersAgreeWithBruteForce() {
    checkAll(List.of(0.3, 1.0, 3.0), List.of(0.05, 1.0, 20.0), 2e-7);
  }

  @Test
  void soDoExtremeOnes() {
    checkAll(List.of(1e-6, 2.0, 1e6), List.of(1e-8, 1.0, 1e8), 2e-5);
  }

  @Test
  void aGaussianMeasurementHasAClosedForm() {
    Between term = new Between(0.4, 0.4, Noise.GAUSSIAN, 0.3, 0.7);
    check(Powered.of(term, 3), term, 3, -1, 2, 1e-11);
    assertEquals(3 * term.logZ(1, 0), Powered.of(term, 3).logZ(1, 0), 1e-13);
  }

  @Test
  void aCertainFieldGivesThePowerItself() {
    for (Pointwise term : TERMS) {
      RowTerm powered = Powered.of(term, 2.5);
      assertEquals(2.5 * term.logZ(0.3, 0), powered.logZ(0.3, 0), 1e-8);
      assertEquals(2.5 * term.tilt(0.3, 0).force(), powered.tilt(0.3, 0).force(), 1e-8);
      assertEquals(2.5 * term.tilt(0.3, 0).stiffness(), powered.tilt(0.3, 0).stiffness(), 1e-8);
    }
  }

  @Test
  void countsAndStudentsNoiseAreTheTextbooks() {
    for (int count : List.of(0, 3, 999, 1000, 2_000_000)) {
      double rate = count + 1.5 * Math.sqrt(count + 1);
      assertEquals(
          new PoissonDistribution(rate).logProbability(count),
          Count.of(count, 2).logZ(Math.log(rate) - 2, 0),
          1e-9);
    }
    for (double freedom : List.of(2.1, 4.0, 100.0)) {
      TDistribution t = new TDistribution(freedom);
      for (double x : List.of(-0.3, -5.0, -300.0)) {
        Residual residual = new StudentT(freedom).added(1e-12, 4);
        assertEquals(t.logDensity(x) - Math.log(2), residual.density(2 * x).value(), 1e-8);
        assertEquals(Math.log(t.cumulativeProbability(x)), residual.below(2 * x).value(), 1e-8);
      }
    }
  }
}
