package benchmarks;

import io.cavity.Progress;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.query.Query;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Times rounds of one query and one update, with 500 labels and a pool of 10,000 × 57. */
public final class QueryRound {
  private static final int ROUNDS = 30;

  private QueryRound() {}

  public static void main(String[] args) {
    Random random = new Random(0);
    double[][] x = new double[10_500][57];
    for (double[] row : x) {
      Arrays.setAll(row, c -> random.nextGaussian());
    }
    List<String> labels =
        Arrays.stream(x).map(row -> row[0] + row[1] * row[2] + row[3] > 0 ? "yes" : "no").toList();
    Table all = Tables.of(x).withColumn("y", labels);
    Table pool = Tables.of(Arrays.copyOf(x, 10_000));
    Table first = all.rows(IntStream.range(10_000, 10_500).toArray());
    Classifier model = Trainer.defaults().kernel("rbf").fit(first);
    double[] rounds = new double[ROUNDS];
    double[] fits = new double[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
      long started = System.nanoTime();
      int row = Query.defaults().pick(model, pool).rows().get(0);
      model = model.updateWithoutRetuning(all.rows(new int[] {row}), Progress.NONE);
      long updated = System.nanoTime();
      Trainer.defaults().kernel("rbf").fit(first).predict(pool);
      rounds[i] = (updated - started) / 1e9;
      fits[i] = (System.nanoTime() - updated) / 1e9;
    }
    Arrays.sort(rounds);
    Arrays.sort(fits);
    System.out.printf(
        Locale.ROOT,
        "%nQuery and update: median %.3f s, which is %.2f of a tuned fit and a prediction.%n",
        rounds[ROUNDS / 2],
        rounds[ROUNDS / 2] / fits[ROUNDS / 2]);
  }
}
