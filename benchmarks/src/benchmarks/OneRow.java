package benchmarks;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Prints, as JSON, the median seconds in which a running process predicts one row, and those of one
 * product of a vector with a triangle of the training rows' size: {@code OneRow TRAIN TEST}.
 */
public final class OneRow {
  private static final int RUNS = 6000;

  private OneRow() {}

  public static void main(String[] args) {
    Table train = Tables.read(Path.of(args[0]));
    Table test = Tables.read(Path.of(args[1]));
    Classifier model = Trainer.defaults().fit(train);
    List<Table> rows =
        IntStream.range(0, test.rowCount()).mapToObj(i -> test.rows(new int[] {i})).toList();
    double predicting = median(run -> model.predict(rows.get(run % rows.size())));
    Algebra algebra = Algebra.of(Backend.AUTO, 1);
    double[] vector = new double[train.rowCount()];
    try (Matrix triangle = algebra.zeros(vector.length, vector.length)) {
      System.out.println(
          List.of(predicting, median(run -> algebra.triangularTimes(triangle, vector))));
    }
  }

  private static double median(IntConsumer work) {
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      long started = System.nanoTime();
      work.accept(run);
      seconds[run] = (System.nanoTime() - started) / 1e9;
    }
    Arrays.sort(seconds);
    return seconds[RUNS / 2];
  }
}
