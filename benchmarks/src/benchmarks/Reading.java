package benchmarks;

import io.cavity.table.Tables;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times Cavity and Tablesaw, in turn, as they read the same CSV file of numbers. Run it with {@code
 * benchmarks/java Reading [ROWS [ROUNDS]]}.
 */
public final class Reading {
  private static final int COLUMNS = 20;
  private static final int WARM_UP_ROWS = 50_000;

  private Reading() {}

  public static void main(String[] args) throws IOException {
    int rows = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 3;
    System.out.printf(Locale.ROOT, "%,d rows of %d numbers, best of %d%n%n", rows, COLUMNS, rounds);
    System.out.println("| digits | file (MB) | Cavity (s) | Tablesaw (s) | ratio |");
    System.out.println("|---:|---:|---:|---:|---:|");
    Path file = Files.createTempFile("reading", ".csv");
    try {
      for (int digits : new int[] {6, 17}) {
        compare(file, WARM_UP_ROWS, digits, 2);
        Times best = compare(file, rows, digits, rounds);
        System.out.printf(
            Locale.ROOT,
            "| %d | %.0f | %.2f | %.2f | %.2f |%n",
            digits,
            (double) Files.size(file) / 1e6,
            best.cavity,
            best.tablesaw,
            best.cavity / best.tablesaw);
      }
    } finally {
      Files.delete(file);
    }
  }

  private record Times(double cavity, double tablesaw) {}

  private static Times compare(Path file, int rows, int digits, int rounds) throws IOException {
    write(file, rows, digits);
    double cavity = Double.POSITIVE_INFINITY;
    double tablesaw = Double.POSITIVE_INFINITY;
    for (int round = 0; round < rounds; round++) {
      cavity = Math.min(cavity, seconds(rows, () -> Tables.read(file).rowCount()));
      tablesaw =
          Math.min(
              tablesaw,
              seconds(rows, () -> tech.tablesaw.api.Table.read().csv(file.toFile()).rowCount()));
    }
    return new Times(cavity, tablesaw);
  }

  private static double seconds(int rows, IntSupplier read) {
    System.gc();
    long start = System.nanoTime();
    if (read.getAsInt() != rows) {
      throw new IllegalStateException("A reader did not give all " + rows + " rows");
    }
    return (double) (System.nanoTime() - start) / 1e9;
  }

  /** Standard normal numbers, rounded to this many significant digits. */
  private static void write(Path file, int rows, int digits) throws IOException {
    Random random = new Random(1);
    MathContext precision = new MathContext(digits);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(
          IntStream.rangeClosed(1, COLUMNS)
              .mapToObj(column -> "x" + column)
              .collect(Collectors.joining(",", "", "\n")));
      for (long cell = 1; cell <= (long) rows * COLUMNS; cell++) {
        out.write(new BigDecimal(random.nextGaussian(), precision).toString());
        out.write(cell % COLUMNS == 0 ? '\n' : ',');
      }
    }
  }
}
