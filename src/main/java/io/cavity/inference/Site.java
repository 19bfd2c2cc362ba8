package io.cavity.inference;

import io.cavity.likelihood.Tilted;

/**
 * One label with its cavity N(m, λ), which is the field at its row as all the other labels leave
 * it.
 *
 * @param tilted the cavity once the label is known
 * @param capped whether λ is at a cap because no smaller would do, as happens far from the fixed
 *     point
 */
public record Site(double cavityMean, double cavityVariance, Tilted tilted, boolean capped) {
  /**
   * ½ λ g². The site's term of the log evidence is ψ = ln Z + ½ λ g², and as a function of the
   * posterior mean, ψ′ = g and ψ″ = −τ.
   */
  public double pull() {
    return 0.5 * cavityVariance * tilted.force() * tilted.force();
  }
}
