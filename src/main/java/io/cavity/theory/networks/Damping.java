package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;

/** How far to move towards the next iterate: less when steps reverse or make no progress. */
final class Damping {
  private static final int PATIENCE = 60;

  private double ceiling = 0.85;
  private double step = 0.7;
  private double[] previous = {};
  private double least = Double.POSITIVE_INFINITY;
  private int idle;

  double next(double[] change) {
    double size = Math.sqrt(Vectors.dot(change, change));
    if (previous.length > 0) {
      double cosine =
          Vectors.dot(change, previous) / (size * Math.sqrt(Vectors.dot(previous, previous)));
      step = cosine < 0 ? 0.6 * step : Math.min(ceiling, 1.1 * step);
      // A steady drift, as when units specialise, needs time rather than damping.
      idle += cosine < 0.999 ? 1 : 0;
    }
    if (size < 0.8 * least) {
      least = size;
      idle = 0;
    } else if (idle > PATIENCE) {
      ceiling = Math.max(0.1, 0.6 * ceiling);
      least = size;
      idle = 0;
    }
    previous = change;
    return step;
  }
}
