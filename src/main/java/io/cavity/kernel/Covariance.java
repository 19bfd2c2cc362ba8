package io.cavity.kernel;

import java.io.Serializable;
import java.util.List;

/**
 * Internal: a kernel formula with its numbers. For one term, K = s·k(x/ℓ, x′/ℓ) + b.
 *
 * @param terms the numbers of each kernel in the formula
 * @param bias b
 */
public record Covariance(KernelFormula formula, List<Term> terms, double bias)
    implements Serializable {
  /**
   * The numbers of one term.
   *
   * @param lengthScales ℓ: one for all columns, or one for each
   * @param variance s
   */
  public record Term(double[] lengthScales, double variance) {
    public double lengthScale(int column) {
      return lengthScales[lengthScales.length == 1 ? 0 : column];
    }
  }

  public Covariance {
    if (terms.size() != formula.kernels().size()) {
      throw new IllegalArgumentException(
          "Expected %s terms, found %s".formatted(formula.kernels().size(), terms.size()));
    }
    terms = List.copyOf(terms);
  }

  private Object writeReplace() {
    return ShippedCovariance.of(this);
  }

  public static Covariance of(Kernel kernel, double lengthScale, double variance, double bias) {
    Term term = new Term(new double[] {lengthScale}, variance);
    return new Covariance(KernelFormula.of(kernel), List.of(term), bias);
  }
}
