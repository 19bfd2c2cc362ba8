package benchmarks;

import io.cavity.evaluation.Split;
import io.cavity.evaluation.Strata;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The default fit's held-out log loss beside its loss on new rows: for each NAME-train.csv of a
 * folder, cut short and tested on its other rows and NAME-test.csv, and for generated tables.
 */
public final class Honesty {
  private static final int DRAWS = Integer.getInteger("draws", 3);
  private static final int GENERATED = 16 * DRAWS;
  private static final int TEST_ROWS = 2000;

  /** Added to both losses, so that a table that is almost all right cannot rule the mean. */
  private static final double FLOOR = 0.01;

  private Honesty() {}

  private record Trial(double heldOut, double error, double atTunedValues, double test) {
    static Trial of(Schema schema, Table train, Table... tests) {
      Classifier model = Trainer.defaults().schema(schema).threads(1).fit(train);
      List<Assessment> scores =
          Stream.of(tests).filter(test -> test.rowCount() > 0).map(model::testEveryRow).toList();
      return new Trial(
          model.leaveOneOut().logLoss(),
          model.leaveOneOut().logLossError().orElseThrow(),
          model.leaveOneOutAtTunedValues().logLoss(),
          scores.stream().mapToDouble(test -> test.logLoss() * test.rows()).sum()
              / scores.stream().mapToInt(Assessment::rows).sum());
    }

    boolean holds() {
      return Math.abs(heldOut - test) <= 2 * error;
    }
  }

  public static void main(String[] args) throws IOException {
    List<Path> tables;
    try (Stream<Path> files =
        Files.list(Path.of(System.getenv().getOrDefault("CALLER", "")).resolve(args[0]))) {
      tables = files.filter(each -> each.toString().endsWith("-train.csv")).sorted().toList();
    }
    System.out.printf(
        "| tables | fits | held-out over test loss | the same at the tuned values | test loss within two standard errors | test loss |%n|---|---|---|---|---|---|%n");
    for (int rows : new int[] {100, 300}) {
      print(
          "%s, cut to %s rows".formatted(tables.size(), rows),
          tables.parallelStream().map(file -> cut(file, rows)).toList());
    }
    generated("60 × 12", seed -> plain(seed, 60, 12, 1));
    generated("150 × 12", seed -> plain(seed, 150, 12, 1));
    generated("60 × 200", seed -> plain(seed, 60, 200, 1));
    generated("60 × 200 of pure noise", Honesty::noise);
    generated("100 × 12, and 50 copies", seed -> plain(seed, 100, 12, 1.5));
    generated("40 groups of 5 × 12", Honesty::grouped);
  }

  private static List<Trial> cut(Path file, int rows) {
    Table test = Tables.read(Path.of(file.toString().replace("-train.csv", "-test.csv")));
    Table table = Tables.read(file);
    Strata strata = new Strata(table, Schema.defaults().exactLabels(true));
    List<Trial> trials = new ArrayList<>();
    for (int draw = 0; draw < (table.rowCount() > rows ? DRAWS : 1); draw++) {
      Split split = strata.sample(rows, new Random(draw));
      trials.add(Trial.of(strata.schema(), split.train(), split.test(), test));
    }
    return trials;
  }

  private static void generated(String name, IntFunction<Trial> trial) {
    print(name, List.of(IntStream.range(0, GENERATED).parallel().mapToObj(trial).toList()));
  }

  /** With so many times the rows, of which the extra ones are copies. */
  private static Trial plain(int seed, int rows, int columns, double times) {
    Rule rule = new Rule(new Random(seed), columns);
    int[] copied =
        IntStream.range(0, (int) (times * rows))
            .map(i -> i < rows ? i : rule.random.nextInt(rows))
            .toArray();
    return Trial.of(
        Schema.defaults(), rule.table(rows, 1, 0).rows(copied), rule.table(TEST_ROWS, 1, 0));
  }

  private static Trial noise(int seed) {
    Rule rule = new Rule(new Random(seed), 200, new double[3]);
    return Trial.of(Schema.defaults(), rule.table(60, 1, 0), rule.table(TEST_ROWS, 1, 0));
  }

  private static Trial grouped(int seed) {
    Rule rule = new Rule(new Random(seed), 12);
    Table train =
        rule.table(40, 5, 0.8)
            .withColumn("group", IntStream.range(0, 200).mapToObj(i -> "g" + i / 5).toList());
    return Trial.of(
        Schema.defaults().label("y").group("group"), train, rule.table(TEST_ROWS, 1, 0.8));
  }

  /** Normal inputs, of which four decide the label through a slope, a step and a product. */
  private record Rule(Random random, int columns, double[] strengths) {
    Rule(Random random, int columns) {
      this(random, columns, random.doubles(3, 0, 1.5).toArray());
    }

    /** The rows of a group share this part of the variance of every input, and of the noise. */
    Table table(int groups, int size, double shared) {
      double[][] x = new double[columns + 1][groups * size];
      for (double[] column : x) {
        double[] own = IntStream.range(0, groups).mapToDouble(g -> random.nextGaussian()).toArray();
        Arrays.setAll(
            column,
            i -> Math.sqrt(shared) * own[i / size] + Math.sqrt(1 - shared) * random.nextGaussian());
      }
      TableBuilder table = new TableBuilder("generated", groups * size);
      IntStream.range(0, columns).forEach(c -> table.numbers("x" + c, x[c]));
      return table
          .texts("y", IntStream.range(0, groups * size).mapToObj(i -> label(x, i)).toList())
          .build();
    }

    private String label(double[][] x, int i) {
      double field =
          strengths[0] * x[0][i]
              + strengths[1] * Math.signum(x[1][i] - 0.3)
              + strengths[2] * x[2][i] * x[3][i];
      return field + x[columns][i] > 0 ? "yes" : "no";
    }
  }

  private static void print(String name, List<List<Trial>> byTable) {
    List<Trial> all = byTable.stream().flatMap(List::stream).toList();
    double test = typical(byTable, Trial::test);
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.3f | %.3f | %.0f %% | %.4f |%n",
        name,
        all.size(),
        typical(byTable, Trial::heldOut) / test,
        typical(byTable, Trial::atTunedValues) / test,
        100 * mean(all, trial -> trial.holds() ? 1 : 0),
        test - FLOOR);
  }

  /** The geometric mean over the tables of each one's mean loss. */
  private static double typical(List<List<Trial>> byTable, ToDoubleFunction<Trial> loss) {
    return Math.exp(mean(byTable, trials -> Math.log(FLOOR + mean(trials, loss))));
  }

  private static <T> double mean(List<T> all, ToDoubleFunction<T> figure) {
    return all.stream().mapToDouble(figure).average().orElseThrow();
  }
}
