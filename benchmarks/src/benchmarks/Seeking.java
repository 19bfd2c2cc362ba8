package benchmarks;

import io.cavity.model.Trainer;
import io.cavity.query.Labelling;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.table.encoding.LabelKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How often {@code --rule highest} finds the best row of a pool, with 10 random labels and then 8
 * batches of 5. A pool is the first 1,000 rows of a folder's NAME-train.csv and NAME-test.csv,
 * whose last column is a number. Names after the folder choose among its tables.
 */
public final class Seeking {

  private static final int MOST_ROWS = 1000;
  private static final int FIRST = 10;
  private static final int BATCHES = 8;
  private static final int BATCH = 5;
  private static final int SEEDS = 4;

  private Seeking() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(System.getenv().getOrDefault("CALLER", "")).resolve(args[0]);
    List<String> named = List.of(args).subList(1, args.length);
    System.out.printf("| table | rows | runs that found the best | its rank in the others |%n");
    System.out.println("|---|---|---|---|");
    int tables = 0;
    long found = 0;
    for (String name : named.isEmpty() ? namesIn(folder) : named) {
      Table pool = pool(folder, name);
      double[] values = values(pool);

      List<Long> ranks =
          IntStream.range(0, SEEDS).mapToObj(seed -> rank(values, best(pool, seed))).toList();
      List<Long> missed = ranks.stream().filter(rank -> rank > 1).toList();
      System.out.printf(
          "| %s | %d | %d | %s |%n", name, values.length, SEEDS - missed.size(), missed);
      tables++;
      found += SEEDS - missed.size();
    }
    System.out.printf("| all | | %d of %d | |%n", found, tables * SEEDS);
  }

  private static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith("-train.csv"))
          .map(name -> name.replace("-train.csv", ""))
          .sorted()
          .toList();
    }
  }

  private static Table pool(Path folder, String name) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(folder.resolve(name + "-train.csv")));
    Files.readAllLines(folder.resolve(name + "-test.csv")).stream().skip(1).forEach(lines::add);
    Path file = Files.createTempFile(name, ".csv");
    try {
      return Tables.read(Files.write(file, lines.stream().limit(1 + MOST_ROWS).toList()));
    } finally {
      Files.delete(file);
    }
  }

  private static String label(Table pool) {
    return pool.columnNames().get(pool.columnNames().size() - 1);
  }

  private static double[] values(Table pool) {
    return IntStream.range(0, pool.rowCount())
        .mapToDouble(row -> Double.parseDouble(pool.text(row, label(pool))))
        .toArray();
  }

  private static long rank(double[] values, double value) {
    return 1 + Arrays.stream(values).filter(other -> other > value).count();
  }

  /** The highest label that one run buys. It stops once it has the pool's. */
  private static double best(Table pool, int seed) {
    String label = label(pool);
    double[] values = values(pool);
    Trainer trainer =
        Trainer.defaults().schema(Schema.defaults().label(label).target(LabelKind.NUMBER));
    Table blank = pool.withColumn(label, Collections.nCopies(pool.rowCount(), ""));
    Labelling start = Labelling.of(trainer, blank, List.of());
    Query query = Query.defaults().rule(Rule.HIGHEST).count(BATCH).seed(seed);
    List<Integer> rows =
        new ArrayList<>(
            new Random(seed).ints(0, values.length).distinct().limit(FIRST).boxed().toList());
    for (int batch = 0; ; batch++) {
      double best = rows.stream().mapToDouble(row -> values[row]).max().orElseThrow();
      if (batch == BATCHES || rank(values, best) == 1) {
        return best;
      }
      List<Labelling.Answer> answers =
          rows.stream().map(row -> new Labelling.Answer(row, pool.text(row, label))).toList();
      rows.addAll(start.with(answers).next(query).rows());
    }
  }
}
