package io.cavity.linalg;

/** The numbers behind a {@link Matrix}, column by column. */
interface Storage {
  Precision precision();

  double get(int row, int column);

  void read(int row, int column, double[] into, int offset, int length);

  void write(int row, int column, double[] from, int offset, int length);

  void free();
}
