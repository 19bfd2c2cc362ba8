package io.cavity.linalg;

/** One array a column, so that no size overflows an index. */
record HeapStorage(double[][] columns) implements Storage {
  @Override
  public Precision precision() {
    return Precision.DOUBLE;
  }

  @Override
  public double get(int row, int column) {
    return columns[column][row];
  }

  @Override
  public void read(int row, int column, double[] into, int offset, int length) {
    System.arraycopy(columns[column], row, into, offset, length);
  }

  @Override
  public void write(int row, int column, double[] from, int offset, int length) {
    System.arraycopy(from, offset, columns[column], row, length);
  }

  @Override
  public void free() {
    // The collector does it.
  }
}
