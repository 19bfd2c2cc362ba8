package io.cavity.inference.online;

/** Givens rotations of neighbouring coordinates: of {@code first} and the next, and so on up. */
record Rotations(int first, double[] cosines, double[] sines) {
  /** Rotates the pair of coordinates of one step, where each coordinate is a whole array. */
  void apply(int step, double[][] coordinates, int from, int to) {
    double[] x = coordinates[first + step];
    double[] y = coordinates[first + step + 1];
    double cosine = cosines[step];
    double sine = sines[step];
    for (int i = from; i < to; i++) {
      double old = x[i];
      x[i] = cosine * old + sine * y[i];
      y[i] = cosine * y[i] - sine * old;
    }
  }

  void apply(double[] vector) {
    for (int step = 0, j = first; step < cosines.length; step++, j++) {
      double old = vector[j];
      vector[j] = cosines[step] * old + sines[step] * vector[j + 1];
      vector[j + 1] = cosines[step] * vector[j + 1] - sines[step] * old;
    }
  }
}
