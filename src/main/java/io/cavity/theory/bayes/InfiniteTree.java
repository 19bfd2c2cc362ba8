package io.cavity.theory.bayes;

/** The vote of infinitely many units is a perceptron with the overlap q′ = (2/π) asin q. */
record InfiniteTree(PerceptronChannel vote) implements Channel {
  /** K I(q) = I(q′) dq′/dq. */
  @Override
  public double logGain(Overlap q) {
    Overlap outer = outer(q);
    double logSlope = Math.log(2 / Math.PI) + (q.depth() - Math.log1p(q.value())) / 2;
    return vote.logGain(outer) + outer.depth() + logSlope - q.depth();
  }

  @Override
  public double bayesError(Overlap q) {
    return vote.bayesError(outer(q));
  }

  @Override
  public double gibbsError(Overlap q) {
    return vote.gibbsError(outer(q));
  }

  private static Overlap outer(Overlap q) {
    if (q.depth() < 1) {
      return new Overlap(-Math.log1p(-2 / Math.PI * Math.asin(q.value())));
    }
    // Past a depth of 40, acos q equals √(2 (1 − q)) to the last digit, and may underflow.
    double logAngle = q.depth() < 40 ? Math.log(q.gibbsAngle()) : (Math.log(2) - q.depth()) / 2;
    return new Overlap(Math.log(Math.PI / 2) - logAngle);
  }
}
