package io.cavity.inference;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.kernel.KernelFormula;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Memory;

/**
 * The memory that dense work on n rows needs, counted in whole n × n matrices. Only their lower
 * triangles are touched, so where the system hands out small pages about half of it is used.
 */
public record Footprint(Algebra algebra, int rows, boolean inWeightSpace) {
  /** Below this, asking the system how much memory it has would cost more than the work. */
  private static final long TRIFLE = 16_000_000;

  /**
   * In weight space, the field is cheaper to describe by a weight for each column than for each
   * row.
   */
  public static Footprint of(Algebra algebra, KernelFormula kernel, double[][] rows) {
    return new Footprint(
        algebra, rows.length, kernel.isLinear() && rows.length > 0 && rows.length > rows[0].length);
  }

  /** Refuses work that needs this many matrices and has no room. */
  public void require(int matrices) {
    if (copies(matrices, 1) == 0) {
      long room = algebra.room();
      long most = (long) Math.sqrt((double) room / matrices / Double.BYTES) / 100 * 100;
      String advice =
          algebra.backend() == Backend.EJML
              ? "Raise the Java heap (-Xmx), fit a sample"
              : "Fit a sample";
      throw new InputException(
          Code.OUT_OF_MEMORY,
          "A dense fit of %s rows needs %s of memory, and there is %s, enough for about %s rows.\n%s, or use {method sparse}.",
          rows,
          Memory.describe(bytes(matrices)),
          Memory.describe(room),
          most,
          advice);
    }
  }

  /**
   * How many pieces of work of this many matrices each there is room for, up to the number wanted.
   */
  public int copies(int matrices, int wanted) {
    if (inWeightSpace || bytes(matrices) < TRIFLE / wanted) {
      return wanted;
    }
    return (int) Math.min(wanted, algebra.room() / bytes(matrices));
  }

  /** Refuses a basis that needs this many M × M arrays, if the Java heap cannot hold them. */
  public static void requireHeap(int basis, int arrays) {
    double bytes = (double) basis * basis * Double.BYTES * arrays;
    if (bytes > Runtime.getRuntime().maxMemory()) {
      throw new InputException(
          Code.OUT_OF_MEMORY,
          "A basis of %s rows needs %s of memory for this label. Give a smaller {basis}, or raise the Java heap (-Xmx).",
          basis,
          Memory.describe((long) bytes));
    }
  }

  private long bytes(int matrices) {
    return (long) ((double) rows * rows * Double.BYTES * matrices);
  }
}
