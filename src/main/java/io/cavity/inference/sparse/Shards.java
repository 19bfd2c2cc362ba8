package io.cavity.inference.sparse;

/** Labelled, encoded rows, wherever they are kept: in this process, or on a cluster. */
@FunctionalInterface
public interface Shards {
  /** The sum of the totals of all parts. */
  double[] sum(Pass pass);
}
