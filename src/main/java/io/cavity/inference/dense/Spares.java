package io.cavity.inference.dense;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The n × n matrices of factors that are done with. The next factor takes one over, since fresh
 * memory costs a page fault for every few thousand bytes.
 */
final class Spares implements AutoCloseable {
  private final Algebra algebra;
  private final int size;
  private final Deque<Matrix> idle = new ArrayDeque<>();

  Spares(Algebra algebra, int size) {
    this.algebra = algebra;
    this.size = size;
  }

  synchronized Matrix take(Precision digits) {
    while (!idle.isEmpty() && idle.peek().precision() != digits) {
      idle.pop().close();
    }
    return idle.isEmpty() ? algebra.matrix(size, size, digits) : idle.pop();
  }

  synchronized void give(Matrix matrix) {
    idle.push(matrix);
  }

  @Override
  public synchronized void close() {
    idle.forEach(Matrix::close);
    idle.clear();
  }
}
