package io.cavity.spark;

import io.cavity.linalg.Backend;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.table.Encoder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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
    Classifier classifier = model.value().classifier(backend);
    Encoder encoder = classifier.encoding().encoder();
    return PartitionBlocks.flatMap(
        rows, (source, block) -> score(classifier, encoder, source, block));
  }

  private List<Row> score(Classifier classifier, Encoder encoder, String source, List<Row> rows) {
    List<FrameRow> lines = rows.stream().map(row -> layout.line(row, carried)).toList();
    Predictions predictions = classifier.predict(layout.table(source, lines), encoder);
    warnings.addOfTask(encoder.notices(), backend);
    List<Row> scored = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      Object[] cells = new Object[carried + outputs.count()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] =
            i < carried ? rows.get(row).get(i) : outputs.value(i - carried, predictions, row);
      }
      scored.add(RowFactory.create(cells));
    }
    return scored;
  }
}
