package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.JsonText;
import io.cavity.model.ClassTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrowthTest {
  private static final String HEADER = "size,colour,side,ok,class\n";
  private static final String START =
      HEADER + "1.5,red,left,yes,m\n2.25,green,right,no,n\n4,blue,left,no,m\n";

  private final List<String> warnings = new ArrayList<>();

  private static String rows(Random random, int count, int variety) {
    List<List<String>> values =
        List.of(
            List.of("", "red", "green", "Blue", "teal", "None", "amber"),
            List.of("", "left", "right", "LEFT", "up", "down", "Up"),
            List.of("", "yes", "no", "no", "maybe", "later", "?"),
            List.of("mid", "n", "MID", "n", "z", "None", "a"));
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < count; row++) {
      text.append(random.nextInt(15) == 0 ? "" : Double.toString(random.nextGaussian()));
      values.forEach(column -> text.append(',').append(column.get(random.nextInt(variety))));
      text.append('\n');
    }
    return text.toString();
  }

  private static String json(Encoding encoding) {
    return JsonText.of(encoding.toJson());
  }

  private Encoding grown(Encoding encoding, String text) {
    return encoding.grownBy(read(text), notice -> warnings.add(notice.text())).encoding();
  }

  @Test
  void growthKeepsKnownRowsAndDoesNotDependOnBlocks() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      Encoding old = fit(read(START + rows(random, seed % 4 * 5, 4)), Schema.defaults());
      String a = rows(random, 5, 7);
      String b = rows(random, 9, 7);
      Encoding.Grown growth =
          old.grownBy(read(HEADER + a + b), notice -> warnings.add(notice.text()));
      assertThat(json(grown(grown(old, HEADER + a), HEADER + b)))
          .isEqualTo(json(growth.encoding()));
      Encoding loaded = Encoding.fromJson(growth.encoding().toJson());
      assertThat(json(loaded)).isEqualTo(json(growth.encoding()));
      assertThat(grown(loaded, HEADER + b + a)).isSameAs(loaded);

      Table known = read(START + rows(random, 20, 4));
      double[][] before = old.encoder().inputs(known);
      double[][] after = loaded.encoder().inputs(known);
      for (int row = 0; row < before.length; row++) {
        assertThat(growth.widen(before[row])).isEqualTo(after[row]);
      }
    }
  }

  @Test
  void renewalEqualsAFitOnAllRows() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      Schema schema = seed % 2 == 0 ? Schema.defaults() : Fixtures.UNSCALED;
      String first = START + rows(random, seed % 3 * 10, 4);
      String more = rows(random, 30, seed % 5 == 0 ? 4 : 7);
      Table all = read(first + more);
      Encoding grown = grown(fit(read(first), schema), HEADER + more);
      Encoding.Renewal renewal = grown.renewedOn(grown.encoder().inputs(all));
      double[][] expected = fit(all, schema).encoder().inputs(all);
      double[][] again = renewal.encoding().encoder().inputs(all);
      for (int row = 0; row < expected.length; row++) {
        assertThat(renewal.rows()[row]).containsExactly(expected[row], within(1e-12));
        assertThat(again[row]).containsExactly(expected[row], within(1e-12));
      }
    }
  }

  @Test
  void renewalKeepsARealValueAtTheMean() {
    Table table = read("x,class\n1,a\n2,b\n3,a\n");
    Encoding encoding = fit(table, Schema.defaults());
    assertThat(json(encoding.renewedOn(encoding.encoder().inputs(table)).encoding()))
        .isEqualTo(json(encoding));
  }

  @Test
  void onlyLabelledRowsAddAnything() {
    Encoding old = fit(read(START), Schema.defaults());
    Table table = read(HEADER + "1,pink,left,no,\n1,red,up,no,B\n");
    Encoding grown = old.grownBy(table, notice -> warnings.add(notice.text())).encoding();
    assertThat(grown.classes()).containsExactly("B", "m", "n");
    assertThat(grown.width()).isEqualTo(old.width() + 1);
    assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("line 3"));
    Encoder encoder = old.encoder();
    assertThat(encoder.labelled(table)).containsExactly(false, true);
    grown.encoderAfter(encoder).inputs(table);
    assertThat(encoder.warnings()).singleElement().asString().contains("pink");
  }

  @Test
  void measurementsAndTooManyClassesAreRefused() {
    Encoding old = fit(read("x,class\n1,0\n2,1\n"), Schema.defaults());
    StringBuilder text = new StringBuilder("x,class\n");
    IntStream.range(0, 30).forEach(i -> text.append("1,").append(i).append(".5\n"));
    assertRefused(() -> grown(old, text.toString()), "looks continuous");
    assertRefused(
        () ->
            ClassTarget.withClasses(
                old, IntStream.range(0, 1001).mapToObj(Integer::toString).toList()),
        "limit of 1000");
    assertRefused(() -> ClassTarget.withClasses(old, List.of("NA")), "no label");
    assertThat(old.isMissingLabel("-")).isTrue();
  }

  @Test
  void aPoolHasNoClasses() {
    Table pool = read("x,y\n1,2.5\n2,3.5\n4,1\n");
    Encoding encoding =
        Encoding.fromJson(
            Encoding.ofPool(pool, Schema.defaults(), notice -> warnings.add(notice.text()))
                .toJson());
    assertThat(encoding.labelColumn()).isEqualTo("label");
    assertThat(encoding.classes()).isEmpty();
    assertThat(encoding.hasDeclaredId()).isFalse();
    assertThat(encoding.encoder().hasLabels(pool)).isFalse();
    assertThat(
            ClassTarget.of(encoding)
                .spelling(ClassTarget.withClasses(encoding, List.of("Cat", "cat")), " CAT"))
        .contains("Cat");
    Table started = read("x,kind\n1,a\n2,\n4,\n");
    assertThat(
            Encoding.ofPool(started, Schema.defaults(), notice -> warnings.add(notice.text()))
                .labelColumn())
        .isEqualTo("kind");
  }

  @Test
  void firstRowsMayHaveOneClass() {
    Table block = read("x,kind\n1,a\n,a\n4,\n3,a\n");
    assertThat(
            Encoding.ofFirstRows(block, Schema.defaults(), notice -> warnings.add(notice.text()))
                .classes())
        .containsExactly("a");
    assertThat(warnings).isEmpty();
    assertThat(Encoding.labelOf(block.rows(new int[0]), Schema.defaults())).isEqualTo("kind");
    assertThat(Encoding.labelOf(read("class,x\na,1.5\na,2.5\na,3.5\n"), Schema.defaults()))
        .isEqualTo("class");
  }

  @Test
  void blocksHaveTheRowsAskedFor(@TempDir Path folder) throws IOException {
    try (TableReader reader =
        Tables.open(Files.writeString(folder.resolve("t.csv"), START), ReadOptions.defaults())) {
      assertThat(reader.next(2).orElseThrow().rowCount()).isEqualTo(2);
      assertThat(reader.next(2).orElseThrow().rowCount()).isEqualTo(1);
      assertThat(reader.next(2)).isEmpty();
    }
  }
}
