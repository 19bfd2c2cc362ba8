package benchmarks;

import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;

/**
 * Prints, as JSON, the least seconds of a TAP fit on one and on two threads in a running process:
 * {@code WarmFit TABLE LENGTH_SCALE VARIANCE}.
 */
public final class WarmFit {
  private WarmFit() {}

  public static void main(String[] args) {
    Table table = Tables.read(Path.of(args[0]));
    Trainer trainer =
        Trainer.defaults()
            .tune(Criterion.NONE)
            .lengthScale(Double.parseDouble(args[1]))
            .variance(Double.parseDouble(args[2]));
    double[] least = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
    for (int run = 0; run < 10; run++) {
      long started = System.nanoTime();
      trainer.threads(1 + run % 2).fit(table);
      least[run % 2] = Math.min(least[run % 2], (System.nanoTime() - started) / 1e9);
    }
    System.out.println("[" + least[0] + ", " + least[1] + "]");
  }
}
