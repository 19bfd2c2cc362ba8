package io.cavity.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.inference.Observations;
import io.cavity.inference.sparse.Pass;
import io.cavity.inference.sparse.Shards;
import io.cavity.io.JsonText;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.ClassTarget;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.LabelKind;
import io.cavity.targets.Examples;
import io.cavity.targets.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/** The training rows, encoded once and cached on the executors until this is closed. */
final class ClusterShards implements Shards, AutoCloseable {
  /** Its labels are numbers, or if there are classes, positions among those. */
  private static final class Block implements Serializable {
    final double[][] rows;
    final double[] labels;
    final String[] classes;
    final boolean areGrades;
    final double[] weights;

    Block(Examples data, Encoding encoding) {
      classes = encoding.classes().toArray(String[]::new);
      areGrades = encoding.label().kind() == LabelKind.GRADES;
      rows = data.inputs();
      labels =
          data.labels().stream()
              .mapToDouble(label -> classes.length == 0 ? label.low() : label.position())
              .toArray();

      weights = data.weights();
    }

    /** Numbers are all of one stratum, since a block cannot tell how they rank among all rows. */
    Observations observations() {
      int[] levels = new int[labels.length];
      Arrays.setAll(levels, i -> classes.length == 0 ? i : (int) labels[i]);
      OutcomeTable table =
          classes.length == 0
              ? new OutcomeTable(List.of(i -> Outcome.at(labels[i])), new int[labels.length])
              : ClassTarget.outcomes(List.of(classes), areGrades);
      return new Observations(rows, levels, table, weights, new int[0]);
    }
  }

  private final JavaSparkContext context;
  private final Broadcast<byte[]> encoding;
  private final JavaRDD<Block> blocks;
  private final Backend backend;

  ClusterShards(
      JavaRDD<FrameRow> lines,
      FrameLayout layout,
      Encoding fitted,
      Backend backend,
      Warnings warnings) {
    this.context = JavaSparkContext.fromSparkContext(lines.context());
    Broadcast<byte[]> json = context.broadcast(JsonText.of(fitted.toJson()).getBytes(UTF_8));
    this.encoding = json;
    this.backend = backend;
    this.blocks =
        lines
            .mapPartitions(rows -> encoded(rows, layout, json.value(), backend, warnings))
            .setName("Cavity's encoded rows")
            .persist(StorageLevel.MEMORY_AND_DISK());
  }

  @Override
  public double[] sum(Pass pass) {
    // As bytes, a pass does not depend on the serialiser that Spark is set to use.
    Broadcast<byte[]> shared = context.broadcast(SerializationUtils.serialize(pass));
    Backend chosen = backend;
    try {
      return blocks
          .mapPartitions(part -> total(part, shared, chosen))
          .treeAggregate(new double[0], ClusterShards::plus, ClusterShards::plus);
    } finally {
      shared.destroy();
    }
  }

  private static Iterator<double[]> total(
      Iterator<Block> part, Broadcast<byte[]> shared, Backend backend)
      throws IOException, ClassNotFoundException {
    if (!part.hasNext()) {
      return Collections.emptyIterator();
    }
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(shared.value()));
        Pass.Sum sum = ((Pass) in.readObject()).open(Algebra.of(backend, 1))) {
      part.forEachRemaining(block -> sum.add(block.observations()));
      return List.of(sum.total()).iterator();
    }
  }

  /** No numbers stand for no rows, so an empty partition sends nothing. */
  private static double[] plus(double[] sum, double[] more) {
    if (sum.length == 0) {
      return more;
    }
    Vectors.add(sum, 1, more, 0, more.length);
    return sum;
  }

  @Override
  public void close() {
    blocks.unpersist(false);
    encoding.destroy();
  }

  /** Encodes the labelled rows of one partition, and reports the others. */
  private static Iterator<Block> encoded(
      Iterator<FrameRow> rows,
      FrameLayout layout,
      byte[] json,
      Backend backend,
      Warnings warnings) {
    Encoding encoding = Encoding.fromJson(JsonText.read(new ByteArrayInputStream(json)));
    Encoder encoder = encoding.encoder();
    Target target = Trainer.defaults().plan().target(encoding);
    CellTallies unlabelled = new CellTallies();
    Runnable report = warnings.reporter(backend, encoder, unlabelled::all);
    return PartitionBlocks.flatMap(
        rows,
        (source, lines) -> {
          Table table = layout.table(source, lines);
          Examples examples = target.read(table, encoding, encoder);
          boolean isWhole = examples.count() == table.rowCount();
          for (int row : isWhole ? new int[0] : encoder.unlabelledRows(table)) {
            unlabelled.count("label", () -> Encoder.unlabelled(1, table.placeOf(row)));
          }
          report.run();
          return List.of(new Block(examples, encoding));
        });
  }
}
