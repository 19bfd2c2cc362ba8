package io.cavity.theory.setting;

import io.cavity.Require;
import java.util.Locale;

/**
 * A linear student that minimises Σ ℓ(y, w·x/√d) + λ Σ g(wᵢ) over Gaussian inputs x, labelled by a
 * linear teacher w*.
 *
 * @param lambda λ, the strength of the penalty
 * @param rho ρ = ‖w*‖²/d
 * @param eta η, the variance of the noise added to the teacher's field
 * @param sparsity s, the fraction of the teacher's weights that are not zero
 */
public record LinearModel(
    Loss loss, Penalty penalty, double lambda, double rho, double eta, double sparsity) {
  /** ℓ(y, h). The square loss is for regression; with the others y is the sign of the field. */
  public enum Loss {
    SQUARE,
    LOGISTIC,
    HINGE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** g(w) = w²/2 or |w|. */
  public enum Penalty {
    L2,
    L1;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public LinearModel {
    Require.notNegative("{lambda}", lambda);
    Require.positive("{rho}", rho);
    Require.notNegative("{eta}", eta);
    Require.that(sparsity > 0 && sparsity <= 1, "{sparsity}", "above 0 and at most 1", sparsity);
  }

  /** With a dense teacher, ρ = 1 and no noise. */
  public static LinearModel of(Loss loss, Penalty penalty, double lambda) {
    return new LinearModel(loss, penalty, lambda, 1, 0, 1);
  }

  public static LinearModel lasso(double lambda) {
    return of(Loss.SQUARE, Penalty.L1, lambda);
  }

  public LinearModel rho(double value) {
    return new LinearModel(loss, penalty, lambda, value, eta, sparsity);
  }

  public LinearModel eta(double value) {
    return new LinearModel(loss, penalty, lambda, rho, value, sparsity);
  }

  public LinearModel sparsity(double value) {
    return new LinearModel(loss, penalty, lambda, rho, eta, value);
  }

  public boolean classifies() {
    return loss != Loss.SQUARE;
  }

  /** Whether the penalty has a kink, which holds some weights at zero. */
  public boolean selects() {
    return penalty == Penalty.L1 && lambda > 0;
  }
}
