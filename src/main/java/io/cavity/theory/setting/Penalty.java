package io.cavity.theory.setting;

/** A convex penalty g on the weights that leave one input, one for each hidden unit. */
public interface Penalty {
  double value(double[] weights);

  /** The w that minimises ‖w − v‖²/2 + step · g(w). */
  double[] proximal(double[] v, double step);

  /** One of l2 (‖w‖²/2), l1 (Σ |w|) and group (‖w‖). */
  static Penalty named(String name) {
    return Choices.among(Norm.values(), "penalty", name);
  }
}
