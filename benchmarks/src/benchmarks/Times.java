package benchmarks;

import io.cavity.model.Survival;
import io.cavity.model.Trainer;
import io.cavity.model.time.TimeScores;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Censored times beside a Cox model and a survival forest. A folder has NAME-train.csv and
 * NAME-test.csv with the columns y and event, and peers.csv with the peers' scores on each table.
 */
public final class Times {
  private Times() {}

  public static void main(String[] args) {
    Path folder = Path.of(System.getenv().getOrDefault("CALLER", "")).resolve(args[0]);
    Table peers = Tables.read(folder.resolve("peers.csv"));
    System.out.println(
        "| table | Brier | over Cox's | over the forest's | concordance | Cox's | the forest's | log loss less the guess's | seconds |");
    System.out.println("|---".repeat(9) + "|");
    List<double[]> all = new ArrayList<>();
    for (int row = 0; row < peers.rowCount(); row++) {
      String name = peers.text(row, "table");
      Table train = Tables.read(folder.resolve(name + "-train.csv"));
      long start = System.nanoTime();
      Survival model = Trainer.defaults().survival(train, "y", "event");
      double seconds = (System.nanoTime() - start) / 1e9;
      TimeScores test = model.test(Tables.read(folder.resolve(name + "-test.csv")));
      double[] figures = {
        test.brier(),
        test.brier() / Double.parseDouble(peers.text(row, "cox_brier")),
        test.brier() / Double.parseDouble(peers.text(row, "forest_brier")),
        test.concordance().orElseThrow(),
        Double.parseDouble(peers.text(row, "cox_concordance")),
        Double.parseDouble(peers.text(row, "forest_concordance")),
        test.logLoss() - test.baseline().logLoss(),
        seconds
      };
      print(name, figures);
      all.add(figures);
    }
    print("mean", Vectors.of(all.get(0).length, k -> mean(all, k)));
  }

  /** It is geometric for the Brier score and its ratios. */
  private static double mean(List<double[]> all, int column) {
    return column < 3
        ? Math.exp(Vectors.sum(all.size(), t -> Math.log(all.get(t)[column])) / all.size())
        : Vectors.sum(all.size(), t -> all.get(t)[column]) / all.size();
  }

  private static void print(String name, double[] figures) {
    System.out.println(
        Arrays.stream(figures)
            .mapToObj(figure -> String.format(Locale.ROOT, "%.3f", figure))
            .collect(Collectors.joining(" | ", "| " + name + " | ", " |")));
  }
}
