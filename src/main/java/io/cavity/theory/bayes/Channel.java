package io.cavity.theory.bayes;

/** All that a learning curve needs to know of a network whose units share one overlap. */
interface Channel {
  /** The logarithm of (1 − q) K I(q), which is how fast random examples lower ln(1 − q). */
  double logGain(Overlap q);

  double bayesError(Overlap q);

  double gibbsError(Overlap q);
}
