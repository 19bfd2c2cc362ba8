package io.cavity.table;

import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.InputException;
import io.cavity.table.cell.Column;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TablePropertiesTest {
  private static final List<String> CLASSES = List.of("Zürich", "a, b; c", "say \"hi\"", "#1 two");

  /** A random table, and the bytes of it in a random dialect. */
  private static final class Written {
    final double[][] numbers;
    final List<String> labels = new ArrayList<>();
    final byte[] bytes;

    Written(Random random) throws IOException {
      String delimiter = pick(random, List.of(",", ", ", ";", "\t", "|", " ", "   "));
      boolean decimalComma = random.nextBoolean();
      boolean quoteAll = random.nextInt(4) == 0;
      boolean header = random.nextInt(4) > 0;
      String pattern = random.nextBoolean() ? "%.2f" : "%,.2f";
      numbers = new double[8 + random.nextInt(20)][1 + random.nextInt(5)];

      List<List<String>> rows = new ArrayList<>();
      if (header) {
        rows.add(
            IntStream.rangeClosed(0, numbers[0].length)
                .mapToObj(column -> "größe" + column)
                .toList());
      }
      for (double[] row : numbers) {
        List<String> texts = new ArrayList<>();
        for (int column = 0; column < row.length; column++) {
          row[column] = (random.nextInt(1_000_000) - 500_000) / 100.0;
          texts.add(String.format(decimalComma ? Locale.GERMANY : Locale.US, pattern, row[column]));
        }
        labels.add(CLASSES.get(labels.size() % CLASSES.size()));
        texts.add(labels.get(labels.size() - 1));
        rows.add(texts);
      }

      String lineEnd = pick(random, List.of("\n", "\r\n", "\r"));
      String rowEnd = (random.nextInt(4) == 0 ? delimiter : "") + lineEnd;
      StringBuilder text =
          new StringBuilder(
              header && random.nextBoolean()
                  ? "Results of the trial that we ran in May" + lineEnd
                  : "");
      for (List<String> row : rows) {
        text.append(
            row.stream()
                .map(cell -> quote(cell, delimiter, quoteAll))
                .collect(Collectors.joining(delimiter)));
        text.append(rowEnd).append(random.nextInt(10) == 0 ? lineEnd : "");
      }
      String charset = pick(random, List.of("UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"));
      String mark =
          charset.startsWith("UTF") && (random.nextBoolean() || !charset.equals("UTF-8"))
              ? "\uFEFF"
              : "";
      byte[] plain = (mark + text).getBytes(Charset.forName(charset));
      bytes = random.nextInt(5) == 0 ? Fixtures.gzip(plain) : plain;
    }

    private static String quote(String cell, String delimiter, boolean always) {
      boolean needed = cell.contains(delimiter.substring(0, 1)) || cell.contains("\"");
      return always || needed ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    private static String pick(Random random, List<String> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }

  @Property(seed = "1", tries = 500)
  void everyDialectReadsBack(@ForAll long seed) throws IOException {
    Written written = new Written(new Random(seed));
    Table table = read(written.bytes, ReadOptions.defaults());
    Encoding encoding = fit(table, Fixtures.UNSCALED);
    assertThat(encoding.encoder().inputs(table)).isDeepEqualTo(written.numbers);
    assertThat(Arrays.stream(encoding.encoder().labels(table)).mapToObj(encoding.classes()::get))
        .containsExactlyElementsOf(written.labels);
  }

  @Property(seed = "2", tries = 1000)
  void damageGivesFiniteRowsOrAClearError(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] whole = new Written(random).bytes;
    byte[] bytes =
        Arrays.copyOf(
            whole, random.nextBoolean() ? whole.length : 1 + random.nextInt(whole.length));
    String likely = "\",;\t\n\r #-.e0%";
    for (int faults = random.nextInt(6); faults > 0; faults--) {
      bytes[random.nextInt(bytes.length)] =
          (byte)
              (random.nextInt(4) == 0
                  ? random.nextInt(256)
                  : likely.charAt(random.nextInt(likely.length())));
    }
    assertFiniteOrRefused(bytes);
  }

  @Property(seed = "3", tries = 1000)
  void scrapsOfTablesGiveFiniteRowsOrAClearError(@ForAll long seed) {
    List<String> scraps =
        List.of(
            ",",
            ",",
            ",",
            ";",
            " ",
            "\t",
            "\n",
            "\n",
            "\n",
            "\"",
            "#",
            "1",
            "0",
            "2.5",
            "a",
            "b",
            "id",
            "NA",
            "-",
            "Total",
            "1/2/2024",
            "sep=",
            "%",
            "yes");
    Random random = new Random(seed);
    String text =
        random
            .ints(random.nextInt(30), 0, scraps.size())
            .mapToObj(scraps::get)
            .collect(Collectors.joining());
    assertFiniteOrRefused(text.getBytes(StandardCharsets.UTF_8));
  }

  static void assertFiniteOrRefused(byte[] bytes) {
    try {
      Table table = read(bytes, ReadOptions.defaults());
      Encoder encoder = Encoding.fromJson(fit(table, Schema.defaults()).toJson()).encoder();
      assertThat(Arrays.stream(encoder.inputs(table)).flatMapToDouble(Arrays::stream))
          .allMatch(Double::isFinite);
      assertThat(encoder.labels(table)).hasSize(table.rowCount());
    } catch (InputException refusal) {
      assertThat(refusal.getMessage()).contains(".csv").hasLineCount(1);
    }
  }

  @Property(seed = "4", tries = 200)
  void theFastPathRoundsAsJavaDoesAndKeepsTheText(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      texts.add(
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(20), random.nextInt(23))
              .toPlainString());
      texts.add(Double.toString(random.nextGaussian()));
    }
    Column column = Tables.of(new double[texts.size()][0]).withColumn("x", texts).get("x");
    for (int row = 0; row < texts.size(); row++) {
      assertThat(column.plainNumber(row)).isEqualTo(Double.parseDouble(texts.get(row)));
      assertThat(column.text(row)).isEqualTo(texts.get(row));
    }
  }
}
