package benchmarks;

import io.cavity.evaluation.Forecast;
import io.cavity.evaluation.Forecaster;
import io.cavity.evaluation.Strata;
import io.cavity.model.Trainer;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Forecasts from 200 rows beside real refits on 800, for each NAME-train.csv of a folder that has
 * so many. Both are tested on NAME-test.csv.
 */
public final class Forecasts {
  private static final int ROWS = 200;
  private static final int TIMES = 4;

  private static final int SEEDS = 4;

  private Forecasts() {}

  private record Trial(Forecast.Point point, double before, double after) {
    double miss() {
      return Math.abs(Math.log(point.ratio() * before / after));
    }

    boolean holds() {
      return point.low() <= after && after <= point.high();
    }
  }

  public static void main(String[] args) throws IOException {
    List<Trial> all = new ArrayList<>();
    System.out.printf(
        "| table | classes | forecast ratio | real ratio | error | in range |%n|---|---|---|---|---|---|%n");
    try (Stream<Path> files =
        Files.list(Path.of(System.getenv().getOrDefault("CALLER", "")).resolve(args[0]))) {
      for (Path file :
          files.filter(each -> each.toString().endsWith("-train.csv")).sorted().toList()) {
        Table table = Tables.read(file);
        if (table.rowCount() >= TIMES * ROWS) {
          Table test = Tables.read(Path.of(file.toString().replace("-train.csv", "-test.csv")));
          List<Trial> trials =
              IntStream.range(0, SEEDS).mapToObj(seed -> trial(table, test, seed)).toList();
          print(
              file.getFileName().toString().replace("-train.csv", ""),
              Integer.toString(
                  Encoding.fit(table, Schema.defaults(), ignored -> {}).classes().size()),
              trials);
          all.addAll(trials);
        }
      }
    }
    print("all", "", all);
    print(
        "where the loss at most halves",
        "",
        all.stream().filter(trial -> trial.after >= trial.before / 2).toList());
    System.out.printf(
        Locale.ROOT,
        "%nAssuming no gain has an error of %.3f.%n",
        mean(all, trial -> Math.abs(Math.log(trial.after / trial.before))));
  }

  private static Trial trial(Table table, Table test, int seed) {
    Random random = new Random(seed);
    Strata whole = new Strata(table, Schema.defaults());
    Table many =
        table.rowCount() == TIMES * ROWS ? table : whole.sample(TIMES * ROWS, random).train();
    Trainer trainer = Trainer.defaults().schema(whole.schema());
    Forecast forecast =
        new Forecaster(List.of((double) TIMES))
            .run(trainer, new Strata(many, whole.schema()).sample(ROWS, random).train());
    return new Trial(
        forecast.points().get(0),
        forecast.model().test(test).logLoss(),
        trainer.fit(many).test(test).logLoss());
  }

  private static void print(String name, String classes, List<Trial> trials) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %.2f | %.2f | %.3f | %d of %d |%n",
        name,
        classes,
        Math.exp(mean(trials, trial -> Math.log(trial.point.ratio()))),
        Math.exp(mean(trials, trial -> Math.log(trial.after / trial.before))),
        mean(trials, Trial::miss),
        trials.stream().filter(Trial::holds).count(),
        trials.size());
  }

  private static double mean(List<Trial> trials, ToDoubleFunction<Trial> figure) {
    return trials.stream().mapToDouble(figure).average().orElseThrow();
  }
}
