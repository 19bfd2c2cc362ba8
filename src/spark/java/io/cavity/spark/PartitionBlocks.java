package io.cavity.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.TaskContext;

/** Works through a partition a block of rows at a time. */
final class PartitionBlocks {
  private static final int ROWS = 1_000;

  private PartitionBlocks() {}

  /** The work is given a block's name for messages, and its rows. */
  static <R, B> Iterator<B> flatMap(Iterator<R> rows, BiFunction<String, List<R>, List<B>> work) {
    return asJava(
        asScala(rows)
            .<R>grouped(ROWS)
            .zipWithIndex()
            .flatMap(block -> asScala(work.apply(name((int) block._2), asJava(block._1)))));
  }

  private static String name(long block) {
    String skipped = block == 0 ? "" : " after its first " + block * ROWS + " rows";
    return "partition " + TaskContext.getPartitionId() + skipped;
  }
}
