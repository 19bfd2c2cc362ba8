package io.cavity.inference;

import io.cavity.Code;
import io.cavity.InputException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The ways to find the posterior. The dense approximations share one fixed point and differ in the
 * cavity variance λ. Later releases add more.
 */
public enum Method {
  /** λ is the variance at a row given all other rows. The fixed point is that of EP. */
  TAP,
  /** λ is the prior variance K_ii. */
  NAIVE,
  /** λ = 1/P_ii − v with P = (K + vI)⁻¹, which makes the evidence a lower bound. */
  ENSEMBLE,
  /** One pass over the rows, in memory bounded by a basis. The result depends on their order. */
  ONLINE,
  /** TAP on the part of K that a basis spans, in time linear in the rows. */
  SPARSE,
  /** λ = 0: a Gaussian about the posterior's mode. It needs a likelihood with noise. */
  LAPLACE,
  /**
   * No approximation: the posterior by Monte Carlo, at TAP's hyperparameters and with TAP's
   * leave-one-out estimate.
   */
  EXACT;

  /** Those that are chosen between by the table's size, unless one is asked for. */
  public static final List<Method> AUTOMATIC = List.of(TAP, SPARSE);

  /** Whether the method works on all rows at once, and its model keeps them. */
  public boolean isDense() {
    return this != ONLINE && this != SPARSE;
  }

  /** Whether it learns a row at a time, and so needs only the first rows before it starts. */
  public boolean streams() {
    return this == ONLINE;
  }

  /** Whether its answers have a Monte Carlo error. */
  public boolean samples() {
    return this == EXACT;
  }

  /** What one step of its solver is called; empty if it has none to converge in. */
  public Optional<String> step() {
    return streams() ? Optional.empty() : Optional.of(isDense() ? "iteration" : "sweep");
  }

  /** Whether it has a leave-one-out estimate, and not TAP's in place of one. */
  public boolean hasOwnLeaveOneOut() {
    return !streams() && !samples();
  }

  /** Whether its models can be fitted again without each row. */
  public boolean refits() {
    return isDense() && !samples();
  }

  /** Refuses a method unless it {@link #refits}. */
  public void requireRefits() {
    if (!isDense()) {
      throw new InputException(
          Code.METHOD_CANNOT, "{exact-loo} needs a dense method such as tap, not %s.", this);
    }
    if (samples()) {
      throw new InputException(
          Code.METHOD_CANNOT,
          "{exact-loo} would sample once for every row under {method exact}. Use evaluate, or {method tap}.");
    }
  }

  /** Refuses, in these words, a method that sees each row only once. */
  public void requireLeaveOneOut(String refusal) {
    if (streams()) {
      throw new InputException(Code.METHOD_CANNOT, refusal);
    }
  }

  /** Whether it is TAP: on all rows, on a basis or in one pass. Its cavities then come free. */
  public boolean isFormOfTap() {
    return this == TAP || !isDense();
  }

  /** The name in options, output and model files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
