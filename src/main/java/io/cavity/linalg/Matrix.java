package io.cavity.linalg;

import java.util.Objects;

/**
 * A column-major matrix, or a view of part of one. It starts with arbitrary contents, and whoever
 * asked {@link Algebra#matrix} for it closes it. Symmetric and triangular matrices use only their
 * lower triangle; the pages of the other are never touched, and so take no memory.
 *
 * @param top with {@code left}, the corner in storage, whichever way this view faces
 */
public record Matrix(Storage storage, int top, int left, int rows, int columns, boolean transposed)
    implements Retained.Resource {
  Matrix(Storage storage, int rows, int columns) {
    this(storage, 0, 0, rows, columns, false);
  }

  @Override
  public long bytes() {
    return (long) rows * columns * precision().bytes();
  }

  public Precision precision() {
    return storage.precision();
  }

  public Matrix transpose() {
    return new Matrix(storage, top, left, columns, rows, !transposed);
  }

  /** The view of rows {@code from} up to, but without, {@code to}. */
  public Matrix rows(int from, int to) {
    Objects.checkFromToIndex(from, to, rows);
    return transposed
        ? new Matrix(storage, top, left + from, to - from, columns, true)
        : new Matrix(storage, top + from, left, to - from, columns, false);
  }

  public Matrix columns(int from, int to) {
    return transpose().rows(from, to).transpose();
  }

  /** The square view on the diagonal. */
  public Matrix square(int from, int to) {
    return rows(from, to).columns(from, to);
  }

  public double get(int row, int column) {
    Objects.checkIndex(row, rows);
    Objects.checkIndex(column, columns);
    return transposed
        ? storage.get(top + column, left + row)
        : storage.get(top + row, left + column);
  }

  /** Copies a column, from {@code firstRow} down, to the same positions in an array. */
  public void read(int column, int firstRow, double[] into) {
    checkColumn(column, firstRow);
    storage.read(top + firstRow, left + column, into, firstRow, rows - firstRow);
  }

  /** The reverse of {@link #read}. */
  public void write(int column, int firstRow, double[] from) {
    checkColumn(column, firstRow);
    storage.write(top + firstRow, left + column, from, firstRow, rows - firstRow);
  }

  public void copyTo(Matrix other) {
    double[] column = new double[rows];
    for (int j = 0; j < columns; j++) {
      read(j, 0, column);
      other.write(j, 0, column);
    }
  }

  /** Each column as an array on the heap. */
  public double[][] toColumns() {
    double[][] all = new double[columns][rows];
    for (int j = 0; j < columns; j++) {
      read(j, 0, all[j]);
    }
    return all;
  }

  public void addToDiagonal(double amount) {
    for (int i = 0; i < rows; i++) {
      storage.write(top + i, left + i, new double[] {get(i, i) + amount}, 0, 1);
    }
  }

  private void checkColumn(int column, int firstRow) {
    if (transposed) {
      throw new IllegalStateException("The columns of a transposed view are not contiguous");
    }
    Objects.checkIndex(column, columns);
    Objects.checkIndex(firstRow, rows + 1);
  }

  void requireShape(int expectedRows, int expectedColumns) {
    if (rows != expectedRows || columns != expectedColumns) {
      throw new IllegalArgumentException(
          "Expected %s by %s, found %s by %s"
              .formatted(expectedRows, expectedColumns, rows, columns));
    }
  }

  /** Frees the storage, for every view of it. */
  @Override
  public void close() {
    storage.free();
  }
}
