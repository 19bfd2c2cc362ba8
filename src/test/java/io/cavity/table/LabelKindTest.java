package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.encoding.LabelKind.CLASSES;
import static io.cavity.table.encoding.LabelKind.GRADES;
import static io.cavity.table.encoding.LabelKind.NUMBER;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.evaluation.Strata;
import io.cavity.model.Trainer;
import io.cavity.table.encoding.LabelKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a label is taken for, and how a label of numbers is read and looked over. */
class LabelKindTest {
  private final Random random = new Random(1);
  private final List<Notice> notices = new ArrayList<>();

  /** After a first column of noise. */
  private Table table(String header, int rows, IntFunction<Object> cells) {
    return Fixtures.read(
        IntStream.range(0, rows)
            .mapToObj(row -> random.nextGaussian() + "," + cells.apply(row) + "\n")
            .collect(Collectors.joining("", "noise," + header + "\n", "")));
  }

  private Encoding fit(Table table) {
    notices.clear();
    Encoding encoding = Encoding.fit(table, Schema.defaults(), notices::add);
    notices.addAll(encoding.inspect(table).look());
    return encoding;
  }

  private List<Code> codes(Table table) {
    fit(table);
    return notices.stream().map(Notice::code).toList();
  }

  private LabelKind kind(int rows, IntFunction<Object> label) {
    return fit(table("out", rows, label)).label().kind();
  }

  @Test
  void theCellsDecide() {
    assertThat(kind(60, row -> "k" + row % 25)).isEqualTo(CLASSES);
    assertThat(kind(60, row -> row % 2 + 0.5)).isEqualTo(CLASSES);
    assertThat(kind(60, row -> row % 5)).isEqualTo(CLASSES);
    assertThat(notices).isEmpty();
    assertThat(kind(60, row -> row * 7 % 20 + ".0")).isEqualTo(CLASSES);
    assertThat(notices).extracting(Notice::code).containsExactly(Code.ASSUMED_TARGET);
    assertThat(kind(60, row -> row % 4 == 3 ? "3+" : row % 4)).isEqualTo(CLASSES);
    assertThat(kind(60, row -> row % 9 / 2.0)).isEqualTo(GRADES);
    assertThat(kind(60, row -> random.nextGaussian())).isEqualTo(NUMBER);
    assertThat(kind(6, row -> 1000 * (200 + row * row))).isEqualTo(NUMBER);
    assertThat(kind(500, row -> (int) (-8 * Math.log(random.nextDouble())))).isEqualTo(NUMBER);
    assertThat(kind(500, row -> Math.round(40 + 5 * random.nextGaussian()))).isEqualTo(NUMBER);
    assertThat(notices).isEmpty();
  }

  @Test
  void codesIdsAndDatesStop() {
    assertRefused(() -> kind(520, row -> 1 + random.nextInt(26)), "--target classes");
    assertRefused(() -> fit(table("zip", 90, row -> 10_000 + 37 * (row % 30))), "--target");
    assertRefused(() -> kind(40, row -> row + 100), "row number");
    assertRefused(() -> kind(41, row -> row * 7 % 41), "row number");
    assertRefused(() -> kind(28, row -> 20240101 + 100 * (row % 12) + row), "dates");
    assertThat(fit(table("age", 900, row -> 18 + random.nextInt(40))).label().kind())
        .isEqualTo(NUMBER);
  }

  @Test
  void aColumnThatIsNamedLikeALabelComesFirstOrStops() {
    IntFunction<Object> two = row -> random.nextGaussian() + "," + random.nextGaussian();
    assertRefused(() -> fit(table("target,price", 40, two)), "\"target\"", "--label");
    assertRefused(() -> fit(table("response,price", 40, two)), "\"response\"", "--label");
    Table classes = table("class,price", 40, row -> "c" + row % 2 + "," + random.nextGaussian());
    assertThat(fit(classes).labelColumn()).isEqualTo("class");
    assertThat(Fixtures.fit(classes, Schema.defaults().target(NUMBER)).labelColumn())
        .isEqualTo("price");
  }

  @Test
  void settingsImplyAKindAndAClassifierKeepsToClasses() {
    Table counts = table("out", 60, row -> row % 4);
    Table halves = table("out", 60, row -> row % 4 / 2.0);
    Trainer usual = Trainer.defaults();
    assertThat(Encoding.kindOf(counts, usual.link("gaussian").schema())).isEqualTo(NUMBER);
    for (Trainer trainer : List.of(usual.link("logit"), usual.flip(0.1), usual.classifying())) {
      assertThat(Encoding.kindOf(halves, trainer.schema())).isEqualTo(CLASSES);
    }
    assertRefused(() -> usual.fit(table("out", 40, row -> random.nextGaussian())), "regressor");
  }

  @Test
  void aFewRowsOfCountsAreCountsStill() {
    Table counts = table("out", 300, row -> (int) (-8 * Math.log(random.nextDouble())));
    Strata strata = new Strata(counts, Schema.defaults());
    Table few = strata.sample(12, new Random(0)).train();
    assertThat(Fixtures.fit(few, strata.schema()).label().kind()).isEqualTo(NUMBER);
  }

  @Test
  void numbersAreReadAsPeopleWriteThem() {
    for (String form : List.of("\"$1,%03d\"", "1%03d kg", "\"1%03d,0\"", "1%03d00 %%")) {
      Table table = table("out", 30, row -> row == 0 ? "NA" : form.formatted(row * row));
      assertThat(fit(table).encoder().targets(table)).startsWith(Double.NaN, 1001, 1004);
    }
    assertRefused(() -> kind(40, row -> row == 7 ? "tbd" : row * 0.37), "line 9", "not a number");
  }

  @Test
  void aCodeIsNoLabelInLaterRowsToo() {
    Table table = table("out", 40, row -> row == 3 ? -9999 : row * 0.37);
    Encoding saved = Encoding.fromJson(fit(table).toJson());
    assertThat(notices).singleElement().asString().contains("-9999");
    assertThat(saved.encoder().targets(Fixtures.read("noise,out\n0,-9999\n0,99999\n0,500\n")))
        .containsExactly(Double.NaN, Double.NaN, 500);
    Encoding told = Fixtures.fit(table, Schema.defaults().numeric(List.of("out")));
    assertThat(told.encoder().targets(table)[3]).isEqualTo(-9999);
  }

  @Test
  void theLabelInOtherUnitsLeaksAndAGoodInputDoesNot() {
    double[] y = random.doubles(200, 1, 9).toArray();
    List<IntFunction<Object>> copies =
        List.of(row -> 1 / y[row], row -> Math.round(3 * y[row]), row -> "b" + (int) y[row] % 8);
    for (IntFunction<Object> copy : copies) {
      assertThat(codes(table("copy,out", 200, row -> copy.apply(row) + "," + y[row])))
          .containsExactly(Code.POSSIBLE_LEAK);
    }
    assertThat(codes(table("a,out", 200, r -> y[r] + random.nextGaussian() / 10 + "," + y[r])))
        .isEmpty();
    assertThat(codes(table("out", 200, row -> row == 5 ? 1e4 : y[row])))
        .containsExactly(Code.WILD_CELL);
  }

  @Test
  void idsWhoseRowsHaveLikeNumbersMarkGroups() {
    double[] own = random.doubles(30).toArray();
    IntFunction<Object> visit = r -> "p" + r / 4 + "," + (own[r / 4] + random.nextGaussian() / 10);
    assertThat(fit(table("patient_id,out", 120, visit)).groupColumn()).contains("patient_id");
    IntFunction<Object> sale = row -> "s" + row / 4 + "," + random.nextGaussian();
    assertThat(fit(table("store_id,out", 120, sale)).groupColumn()).isEmpty();
  }

  @Test
  void aRepeatHasTheVerySameNumber() {
    Table table = Fixtures.read("a,out\n1,0.11\n1,0.12\n1,0.110\n2,5\n3,6\n4,7\n5,8\n6,9\n7,9.5\n");
    assertThat(fit(table).inspect(table).withoutRepeats(9)).containsExactly(0, 1, 3, 4, 5, 6, 7, 8);
  }
}
