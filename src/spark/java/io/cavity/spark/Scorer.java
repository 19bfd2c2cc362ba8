package io.cavity.spark;

import io.cavity.fit.Model;
import io.cavity.linalg.Backend;
import io.cavity.table.Encoder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/**
 * Predicts one partition, a block at a time.
 *
 * @param carried how many columns of a row are the user's; the layout's selection follows them
 */
record Scorer(
    Broadcast<SharedModel> model,
    Backend backend,
    FrameLayout layout,
    int carried,
    ScoreColumns outputs,
    Warnings warnings)
    implements MapPartitionsFunction<Row, Row> {

  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    Model fitted = model.value().model(backend);
    Encoder encoder = fitted.encoding().encoder();
    Runnable report = warnings.reporter(backend, encoder);
    return PartitionBlocks.flatMap(
        rows,
        (source, block) -> {
          List<FrameRow> lines = block.stream().map(row -> layout.line(row, carried)).toList();
          IntFunction<Object[]> cells =
              outputs.of(fitted.predict(layout.table(source, lines), encoder).answers());
          report.run();
          return IntStream.range(0, block.size())
              .mapToObj(row -> after(block.get(row), cells.apply(row)))
              .toList();
        });
  }

  /** The user's cells of a row, and then those of its prediction. */
  private Row after(Row first, Object[] more) {
    Object[] all = new Object[carried + more.length];
    Arrays.setAll(all, i -> i < carried ? first.get(i) : more[i - carried]);
    return RowFactory.create(all);
  }
}
