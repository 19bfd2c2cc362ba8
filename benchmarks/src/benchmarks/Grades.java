package benchmarks;

import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.Locale;

/**
 * The default model of grades beside CatBoost's classifier. The folder has NAME-train.csv and
 * NAME-test.csv for each table that its peers.csv names.
 */
public final class Grades {
  private Grades() {}

  public static void main(String[] arguments) {
    if (arguments.length != 1) {
      throw new IllegalArgumentException("Give the folder that has the tables and peers.csv");
    }
    Path folder = Path.of(arguments[0]);
    Table peers = Tables.read(folder.resolve("peers.csv"));
    System.out.println(
        "| table | log loss | over CatBoost's | ranked probability score | over CatBoost's | leave-one-out over test loss | seconds |");
    System.out.println("|---|---|---|---|---|---|---|");
    double[] logs = new double[3];
    for (int row = 0; row < peers.rowCount(); row++) {
      String name = peers.text(row, "table");
      Table training = Tables.read(folder.resolve(name + "-train.csv"));
      long start = System.nanoTime();
      Classifier model = Trainer.defaults().grades().fit(training);
      double seconds = (System.nanoTime() - start) / 1e9;
      Assessment test = model.testEveryRow(Tables.read(folder.resolve(name + "-test.csv")));
      double ranked = test.gradeErrors().orElseThrow().rankedProbabilityScore();
      double[] ratios = {
        test.logLoss() / Double.parseDouble(peers.text(row, "catboost_log_loss")),
        ranked / Double.parseDouble(peers.text(row, "catboost_rps")),
        model.leaveOneOut().logLoss() / test.logLoss()
      };
      Vectors.add(logs, 1.0 / peers.rowCount(), Vectors.of(3, k -> Math.log(ratios[k])), 0, 3);

      System.out.printf(
          Locale.ROOT,
          "| %s | %.4f | %.3f | %.4f | %.3f | %.3f | %.1f |%n",
          name,
          test.logLoss(),
          ratios[0],
          ranked,
          ratios[1],
          ratios[2],
          seconds);
    }

    System.out.printf(
        Locale.ROOT,
        "| geometric mean | | %.3f | | %.3f | %.3f | |%n",
        Math.exp(logs[0]),
        Math.exp(logs[1]),
        Math.exp(logs[2]));
  }
}
