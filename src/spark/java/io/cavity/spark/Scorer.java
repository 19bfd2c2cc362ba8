package io.cavity.spark;

import io.cavity.linalg.Backend;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.table.Encoder;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;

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
    Classifier classifier = model.value().classifier(backend);
    Encoder encoder = classifier.encoding().encoder();
    Runnable report = warnings.reporter(backend, encoder);
    return PartitionBlocks.flatMap(
        rows,
        (source, block) -> {
          List<FrameRow> lines = block.stream().map(row -> layout.line(row, carried)).toList();
          Predictions predictions = classifier.predict(layout.table(source, lines), encoder);
          report.run();
          return IntStream.range(0, block.size())
              .mapToObj(row -> outputs.after(block.get(row), carried, predictions, row))
              .toList();
        });
  }
}
