package io.cavity.table;

import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FormatPropertiesTest {
  private static final List<String> CLASSES = List.of("Zürich", "+1", "b");

  /** A random table with many zeros, which it writes in each format. */
  private static final class Sample {
    final Random random;
    final double[][] numbers;

    Sample(long seed) {
      random = new Random(seed);
      numbers = new double[4 + random.nextInt(20)][2 + random.nextInt(5)];
      for (double[] row : numbers) {
        Arrays.setAll(
            row,
            column ->
                random.nextBoolean()
                    ? 0
                    : random.nextGaussian() * Math.pow(10, random.nextInt(20) - 10));
      }
      Arrays.fill(numbers[random.nextInt(numbers.length)], 1.234);
    }

    static String label(int row) {
      return CLASSES.get(row % CLASSES.size());
    }

    String pairs(int row, int first, String between, String after) {
      return IntStream.range(0, numbers[row].length)
          .filter(column -> numbers[row][column] != 0)
          .mapToObj(column -> (first + column) + between + numbers[row][column] + after)
          .collect(Collectors.joining());
    }

    String libsvm() {
      int first = random.nextInt(2);
      return lines(
          row -> label(row) + " " + pairs(row, first, ":", random.nextBoolean() ? " " : "\t"),
          "# rows");
    }

    String arff() {
      int width = numbers[0].length;
      String head =
          IntStream.range(0, width)
              .mapToObj(column -> "@attribute 'v " + column + "' numeric\n")
              .collect(
                  Collectors.joining(
                      "", "@relation r\n", "@attribute kind {Zürich,+1,b}\n@data\n"));
      return head
          + lines(
              row ->
                  random.nextBoolean()
                      ? "{" + pairs(row, 0, " ", ",") + width + " " + label(row) + "}"
                      : Arrays.stream(numbers[row])
                              .mapToObj(value -> value + ", ")
                              .collect(Collectors.joining())
                          + "'"
                          + label(row)
                          + "'",
              "% rows");
    }

    String lines(IntFunction<String> line, String comment) {
      String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
      return IntStream.range(0, numbers.length)
          .mapToObj(row -> line.apply(row) + end + (random.nextInt(5) == 0 ? comment + end : ""))
          .collect(Collectors.joining());
    }

    String sheet() {
      String margin = "<c/>".repeat(1 + random.nextInt(3));
      StringBuilder rows = new StringBuilder(random.nextBoolean() ? Xlsx.row("A title") : "");
      rows.append(
          Xlsx.row(
              Stream.concat(
                      Stream.of(margin),
                      IntStream.rangeClosed(0, numbers[0].length).mapToObj(column -> "v" + column))
                  .toArray()));
      for (int row = 0; row < numbers.length; row++) {
        List<Object> cells = new ArrayList<>(List.of(margin));
        Arrays.stream(numbers[row]).forEach(cells::add);
        cells.add(label(row));
        rows.append(Xlsx.row(cells.toArray()));
      }
      return rows + Xlsx.row().repeat(random.nextInt(3));
    }

    byte[] bytes(TableFormat format) throws IOException {
      byte[] plain =
          format == TableFormat.XLSX
              ? new Xlsx().sheet("data", sheet()).bytes()
              : (format == TableFormat.ARFF ? arff() : libsvm())
                  .getBytes(
                      random.nextInt(4) == 0 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
      return random.nextInt(5) == 0 ? Fixtures.gzip(plain) : plain;
    }

    byte[] damaged(byte[] whole) {
      byte[] bytes =
          Arrays.copyOf(
              whole, random.nextInt(4) > 0 ? whole.length : 1 + random.nextInt(whole.length));
      String likely = "'\",{}:?% \n#-.e09@<";
      for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
        bytes[random.nextInt(bytes.length)] =
            (byte)
                (random.nextInt(4) == 0
                    ? random.nextInt(256)
                    : likely.charAt(random.nextInt(likely.length())));
      }
      return bytes;
    }
  }

  private static final List<TableFormat> FORMATS =
      List.of(TableFormat.XLSX, TableFormat.ARFF, TableFormat.LIBSVM);

  @Property(seed = "5", tries = 100)
  void everyFormatReadsBack(@ForAll long seed) throws IOException {
    Sample sample = new Sample(seed);
    for (TableFormat format : FORMATS) {
      Table table = read(sample.bytes(format), ReadOptions.defaults());
      Encoding encoding = fit(table, Fixtures.UNSCALED);
      assertThat(encoding.encoder().inputs(table)).isDeepEqualTo(sample.numbers);
      assertThat(Arrays.stream(encoding.encoder().labels(table)).mapToObj(encoding.classes()::get))
          .containsExactlyElementsOf(
              IntStream.range(0, sample.numbers.length).mapToObj(Sample::label).toList());
    }
  }

  @Property(seed = "6", tries = 300)
  void damageGivesFiniteRowsOrAClearError(@ForAll long seed) throws IOException {
    Sample sample = new Sample(seed);
    for (TableFormat format : FORMATS) {
      TablePropertiesTest.assertFiniteOrRefused(sample.damaged(sample.bytes(format)));
    }
    String sheet =
        new String(
            sample.damaged(sample.sheet().getBytes(StandardCharsets.UTF_8)),
            StandardCharsets.UTF_8);
    TablePropertiesTest.assertFiniteOrRefused(new Xlsx().sheet("data", sheet).bytes());
  }
}
