package io.cavity.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Samples;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which columns of strings are text. */
class ProseTest {
  private static final int ROWS = 120;

  private static String word(Random random, String letters) {
    return random
        .ints(2 + random.nextInt(7), 0, letters.length())
        .mapToObj(k -> letters.substring(k, k + 1))
        .collect(Collectors.joining());
  }

  private static String word(Random random) {
    return word(random, "aeioubcdfglmnprst");
  }

  private static Arguments column(
      String name, boolean isText, BiFunction<Integer, Random, String> cell) {
    return Arguments.of(name, isText, cell);
  }

  static Stream<Arguments> columns() {
    return Stream.of(
        column("notes", true, (i, r) -> word(r) + ", " + word(r) + " " + word(r)),
        column("name", true, (i, r) -> "A" + word(r) + ", Mr. B" + word(r)),
        column("surname", true, (i, r) -> "K" + word(r)),
        column("отзыв", true, (i, r) -> word(r, "аеиоубвгдклм") + " " + word(r, "аеиоубвгдклм")),
        column("评论", true, (i, r) -> word(r, "很好吃不太贵服务快慢") + "。"),
        column("smiles", true, (i, r) -> "C" + word(r, "CCNO=c1") + "(" + word(r, "CON") + ")"),
        column(
            "formula",
            true,
            (i, r) ->
                "C"
                    + (2 + r.nextInt(20))
                    + "H"
                    + (2 + r.nextInt(30))
                    + List.of("", "O", "Cl2", "NO3S").get(r.nextInt(4))),
        column(
            "dna",
            true,
            (i, r) ->
                r.ints(12, 0, 4)
                    .mapToObj(k -> "ACGT".substring(k, k + 1))
                    .collect(Collectors.joining())),
        column(
            "ticket", true, (i, r) -> "order " + (1000 + i) + " is " + word(r) + " and " + word(r)),
        column("x", false, (i, r) -> new UUID(r.nextLong(), r.nextLong()).toString()),
        column("x", false, (i, r) -> Long.toHexString(r.nextLong() >>> r.nextInt(30))),
        column("x", false, (i, r) -> "ORD-" + (95 + 7 * i)),
        column("x", false, (i, r) -> "patient " + i),
        column("x", false, (i, r) -> "This is the record with the number " + i),
        column("x", false, (i, r) -> "S" + i * i),
        column("x", false, (i, r) -> "P" + (i / 3 + 1) + "V" + (i % 3 + 1)),
        column("x", false, (i, r) -> "" + (char) ('A' + i / 26) + (char) ('A' + i % 26) + "q"),
        column("x", false, (i, r) -> word(r) + "." + word(r) + "@" + word(r) + ".org"),
        column("x", false, (i, r) -> "A" + word(r) + " <" + word(r) + "@example.org>"),
        column("x", false, (i, r) -> "https://example.org/" + word(r)),
        column("x", false, (i, r) -> word(r) + "_" + word(r) + ".jpg"),
        column("x", false, (i, r) -> word(r) + (10 + r.nextInt(990))),
        column("x", false, (i, r) -> "+44 (0)" + r.nextInt(9999) + " " + r.nextInt(999_999)),
        column(
            "hill",
            true,
            (i, r) -> "C" + (10 + r.nextInt(20)) + "H" + (10 + r.nextInt(30)) + "NO3"),
        column(
            "peptide",
            true,
            (i, r) ->
                r.ints(9, 0, 20)
                    .mapToObj(k -> "ACDEFGHIKLMNPQRSTVWY".substring(k, k + 1))
                    .collect(Collectors.joining())),
        column("ticket", true, (i, r) -> word(r, "กขคงจดตนบ") + "ไม่ทำงานเลยครับ"),
        column("x", false, (i, r) -> "A" + word(r) + " B" + word(r) + " (" + word(r) + "@old.org)"),
        column("x", false, (i, r) -> "data/" + word(r) + "/" + word(r)),
        column("x", false, (i, r) -> "S" + i + "_" + word(r)),
        column("x", false, (i, r) -> "ЗАК-" + word(r, "ЖДБГ") + "-" + i),
        column("x", false, (i, r) -> "Scan " + word(r) + " " + word(r) + ".pdf"),
        column("x", false, (i, r) -> word(r) + "." + word(r)),
        column("username", false, (i, r) -> word(r) + word(r)),
        column("customer_id", false, (i, r) -> word(r) + " " + word(r)),
        column("town", false, (i, r) -> word(new Random(1000L * (i % 20))) + " upon sea"));
  }

  @Test
  void serialNumbersAndAddressesWithinATextTellNothing() {
    Random random = new Random(1);
    Table table =
        Samples.with(
            Samples.with(
                Tables.of(Samples.gaussianRows(ROWS, 1, 1)),
                "notes",
                i -> "Ticket " + i + ": " + word(random) + " " + word(random)),
            "y",
            i -> i % 2);
    Encoding encoding =
        Encoding.fit(
            table, Schema.defaults().ignore(List.of("x1")).seekingText(true), notice -> {});
    double[][] rows =
        encoding
            .encoder()
            .inputs(
                Samples.slice(table, 0, 2)
                    .withColumn(
                        "notes",
                        List.of(
                            "Ticket 8: ask jo@old.org",
                            "Ticket 119: ask ann.lee@new.example.com")));
    assertThat(rows[0]).hasSizeGreaterThan(20).isEqualTo(rows[1]);
  }

  @ParameterizedTest
  @MethodSource("columns")
  void textIsToldFromIdsAndCategories(
      String name, boolean isText, BiFunction<Integer, Random, String> cell) {
    Random random = new Random(1);
    Table table =
        Samples.with(
            Samples.with(
                Tables.of(Samples.gaussianRows(ROWS, 1, 1)), name, i -> cell.apply(i, random)),
            "y",
            i -> random.nextInt(2));
    Schema seeking = Schema.defaults().label("y").seekingText(true);
    assertThat(Encoding.fit(table, seeking, notice -> {}).inputs().texts().contains(name))
        .as(table.text(5, name))
        .isEqualTo(isText);
    assertThat(Encoding.fit(table, seeking.text(List.of(name)), notice -> {}).inputs().texts())
        .containsExactly(name);
  }
}
