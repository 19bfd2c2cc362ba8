package io.cavity.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.TaskContext;

/** Works through a partition a block of rows at a time. */
final class PartitionBlocks<R, B> implements Iterator<B> {
  private static final int ROWS = 1_000;

  private final Iterator<R> rows;
  private final BiFunction<String, List<R>, B> work;
  private long done;

  /** The work is given a block's name for messages, and its rows. */
  PartitionBlocks(Iterator<R> rows, BiFunction<String, List<R>, B> work) {
    this.rows = rows;
    this.work = work;
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public B next() {
    List<R> block = new ArrayList<>();
    do {
      block.add(rows.next());
    } while (block.size() < ROWS && rows.hasNext());
    String skipped = done == 0 ? "" : " after its first " + done + " rows";
    done += block.size();
    return work.apply("partition " + TaskContext.getPartitionId() + skipped, block);
  }
}
