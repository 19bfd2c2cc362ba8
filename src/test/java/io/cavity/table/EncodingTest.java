package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.encoded;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.table.encoding.Feature;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private static final String MIXED =
      """
      id,size,colour,wet,side,day,flat,kind
      1,1,red,yes,left,2024-01-01,7,a
      2,3,Blue,no,right,2024-01-03,7,b
      3,1,green,no,left,2024-01-01,7,a
      4,3,RED ,yes,right,2024-01-03,7,b
      """;

  private final List<String> warnings = new ArrayList<>();

  private Encoding learn(String text, Schema schema) {
    return Encoding.fit(read(text), schema, notice -> warnings.add(notice.text()));
  }

  private Encoding learn(String text) {
    return learn(text, Schema.defaults());
  }

  private static String labelled(Stream<?> labels) {
    List<String> texts = labels.map(String::valueOf).toList();
    return IntStream.range(0, texts.size())
        .mapToObj(row -> row % 7 + "," + texts.get(row) + "\n")
        .collect(Collectors.joining("", "x,kind\n", ""));
  }

  private static String labelled(String... labels) {
    return labelled(Stream.of(labels));
  }

  @Test
  void aCategoryWithAStrayMarkIsReported() {
    learn("colour,kind\nred,a\nblue,b\nRed.,a\nblue,b\n");
    assertThat(warnings).singleElement().asString().contains("colour", "Red.", "two categories");
  }

  @Test
  void eachKindOfColumnHasItsEncoding() {
    Encoding encoding = learn(MIXED);
    assertThat(encoding.features())
        .extracting(feature -> feature.kind() + ": " + feature.description())
        .containsExactly(
            "number: mean 2, deviation 1",
            "category: 3 categories: Blue, green, red",
            "boolean: no, yes (50%)",
            "category: 2 categories: left, right (50%)",
            "date: mean 2024-01-02, deviation 1 days");
    assertThat(encoding.leftOut())
        .containsExactly(new LeftOut("id", "a running number"), new LeftOut("flat", "constant"));
    assertThat(encoding.idColumn()).contains("id");
    assertThat(encoding.width()).isEqualTo(7);
    assertThat(encoding.encoder().inputs(read(MIXED))[3]).containsExactly(1, 0, 0, 1, 1, 1, 1);
    assertThat(warnings).hasSize(3).anyMatch(text -> text.contains("\"red\", \"RED\""));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-310, 1e-200, 1, 1000, 1e200, 5e307})
  void standardisingForgetsTheUnit(double unit) {
    Table table =
        Tables.of(new double[][] {{-3 * unit}, {3 * unit}, {3 * unit}})
            .withColumn("kind", List.of("a", "b", "b"));
    double[][] rows = fit(table, Schema.defaults()).encoder().inputs(table);
    assertThat(rows[0][0]).isCloseTo(-Math.sqrt(2), within(1e-12));
    assertThat(rows[1][0]).isCloseTo(Math.sqrt(0.5), within(1e-12));
  }

  @Test
  void aRareMissingCellIsFilledInWithoutAMark() {
    Encoding encoding = learn("x,kind\n" + "1,a\n3,b\n".repeat(15) + ",a\n");
    assertThat(encoding.width()).isEqualTo(1);
    assertThat(warnings).singleElement().asString().contains("1 missing cell", "line 32");
  }

  @Test
  void constantsStayIfUnscaledOrAlone() {
    assertThat(encoded(read("one,x,kind\n1,2,a\n1,3,b\n"))[0]).containsExactly(1, 2);
    Encoding encoding = learn("x,kind\n5,+\n5,-\n");
    assertThat(encoding.classes()).containsExactly("+", "-");
    assertThat(encoding.encoder().inputs(read("x\n8\n"))[0]).containsExactly(0);
    assertThat(warnings).singleElement().asString().contains("constant");
  }

  @Test
  void uniqueTextIsAnIdUnlessTheTableIsTiny() {
    String people =
        IntStream.range(0, 12)
            .mapToObj(row -> "p" + row + "," + row + "," + row % 2 + "\n")
            .collect(Collectors.joining("", "name,age,kind\n", ""));
    assertThat(learn(people).features()).extracting(Feature::column).containsExactly("age");
    assertThat(learn(people, Schema.defaults().categorical(List.of("name"))).width()).isEqualTo(14);
    assertThat(learn("a,b,c,d,e,kind\nred,1,2,3,4,x\nblue,2,3,4,5,y\n").width()).isEqualTo(5);
  }

  @Test
  void classesAreSortedAndKeepTheirSpelling() {
    assertThat(learn(labelled("10", "+1", "-1", "1.0", "+1", "9")).classes())
        .containsExactly("-1", "+1", "9", "10");
    assertThat(learn(labelled("some", "None", "Many")).classes())
        .containsExactly("Many", "None", "some");
    assertThat(learn(labelled("12345678901234567890", "12345678901234567891")).classes())
        .hasSize(2);
    assertThat(warnings).singleElement().asString().contains("\"+1\" and \"1.0\"");
  }

  @Test
  void labelsAlikeAreMergedUnlessExact() {
    String text = labelled("Yes", "yes", "yes", "yes ", "no");
    assertThat(learn(text).classes()).containsExactly("no", "yes");
    assertThat(warnings).singleElement().asString().contains("--exact-values");
    assertThat(learn(text, Schema.defaults().exactLabels(true)).classes())
        .containsExactly("no", "Yes", "yes", "yes ");
  }

  @Test
  void rowsWithoutALabelAreCountedAndUnused() {
    String text = "x,kind\n1,EU\n100,\n3,AS\n100,NA\n";
    Encoding encoding = learn(text);
    assertThat(encoding.encoder().labels(read(text))).containsExactly(1, -1, 0, -1);
    assertThat(encoding.features().get(0).description()).startsWith("mean 2,");
    assertThat(warnings).singleElement().asString().contains("2 rows", "line 3", "--exact-labels");
    assertThat(learn(text, Schema.defaults().exactLabels(true)).classes())
        .containsExactly("AS", "EU", "NA");
  }

  @Test
  void aLoneClassIsPointedOut() {
    assertThat(learn(labelled("a", "b") + "1,a\n2,b\n".repeat(10) + "3,bb\n").classes()).hasSize(3);
    assertThat(warnings).last().asString().contains("line 24", "\"bb\"");
  }

  @Test
  void tablesThatCannotTrainAreRefused() {
    assertRefused(() -> learn("x,kind\n"), "no rows");
    assertRefused(() -> learn(labelled("a", "a")), "one class", "--label");
    assertRefused(() -> learn(labelled(IntStream.range(0, 50).boxed())), "row number");
    assertRefused(
        () -> learn(labelled(IntStream.range(0, 2002).mapToObj(row -> "c" + row / 2))),
        "1001 classes");
    assertRefused(() -> learn("kind\na\nb\n"), "no usable input", "--delimiter");
    assertRefused(() -> learn("x,kind\n,a\n,b\n"), "no usable input", "x (empty)");
    assertRefused(
        () -> learn(MIXED, Schema.defaults().label("kind").ignore(List.of("kind"))), "--ignore");
  }

  @Test
  void predictionMatchesColumnsByName() {
    Encoder encoder = learn(MIXED).encoder();
    Table table = read("note;DAY;side;wet;colour;size\nhi;3 Jan 2024;Right;TRUE;red;3,0\n");
    assertThat(encoder.inputs(table)[0]).containsExactly(1, 0, 0, 1, 1, 1, 1);
    assertThat(encoder.warnings()).isEmpty();
    assertRefused(() -> encoder.labels(table), "no column \"kind\"");
    assertRefused(() -> encoder.inputs(read("size,wet\n1,no\n")), "no column \"colour\"");
    assertRefused(() -> encoder.labels(read("size,kind\n1,a\n2,c\n")), "line 3", "\"c\"");
  }

  @Test
  void blanksAndUnseenCategoriesAreGatheredOverBlocks() {
    Encoder encoder = learn(MIXED).encoder();
    Table table =
        read("size,colour,wet,side,day\n1,red,no,left,2024-01-01\n,pink,no,left,2024-01-01\n");
    encoder.inputs(table);
    assertThat(encoder.inputs(table)[1]).containsExactly(0, 0.25, 0.25, 0.5, -1, -1, -1);
    assertThat(encoder.warnings()).hasSize(2);
    assertThat(encoder.warnings().get(0)).contains("2 missing cells", "line 3", "size");
    assertThat(encoder.warnings().get(1)).contains("2 cells", "not seen", "line 3", "pink");
  }

  @Test
  void oneOfTwoNamesAlikeCannotServeForBoth() {
    Encoder encoder = learn("Width,width,kind\n1,2,a\n2,1,b\n").encoder();
    assertThat(encoder.inputs(read("width,Width\n2,1\n"))[0]).containsExactly(-1, 1);
    assertRefused(() -> encoder.inputs(read("width,other\n2,1\n")), "no column \"Width\"");
  }

  @Test
  void aTableWithoutNamesMatchesByPosition() {
    Encoder encoder =
        learn(
                "kind,a,note,b\n0,1,p,2\n1,2,q,1\n",
                Fixtures.UNSCALED.label("kind").ignore(List.of("note")))
            .encoder();
    for (double[] row : new double[][] {{1, 5, 0, 6}, {5, 0, 6}, {5, 6}}) {
      assertThat(encoder.inputs(Tables.of(new double[][] {row}))[0]).containsExactly(5, 6);
    }
    assertThat(encoder.labels(read("1,5,0,6\n"))).containsExactly(1);
    assertThat(
            encoder.labels(Tables.of(new double[][] {{5, 6}}).withColumn("kind", List.of("1.0"))))
        .containsExactly(1);
    assertRefused(() -> encoder.inputs(Tables.of(new double[][] {{5}})), "1 column", "expects 3");
  }

  @Test
  void typesComeFromTrainingAndNotFromTheNewTable() {
    Encoder encoder =
        learn("code,x,kind\n1,1,a\n2,2,b\nmany,3,a\nmany,4,b\nmany,5,a\n,6,b\n", Fixtures.UNSCALED)
            .encoder();
    assertThat(encoder.inputs(read("code,x\n2.0,1\nNA,1\n")))
        .isDeepEqualTo(new double[][] {{0, 1, 0, 0, 1}, {0, 0, 0, 1, 1}});
    assertRefused(() -> encoder.inputs(read("code,x\n1,big\n")), "line 2", "not a number");
    assertRefused(() -> encoder.inputs(read("code;x\n1;1,234\n")), "line 2", "--decimal");
    assertRefused(() -> encoder.inputs(read("code,x\n1,50%\n")), "line 2", "training cells");
  }

  @Test
  void declaredMissingValuesStayWithTheModel() {
    Table table =
        read("x,kind\n1,a\n-999,b\n3,b\n", ReadOptions.defaults().missing(List.of("-999")));
    Encoder encoder = Encoding.fromJson(fit(table, Fixtures.UNSCALED).toJson()).encoder();
    assertThat(encoder.inputs(read("x\n-999.0\n"))[0]).containsExactly(2, 1);
  }

  @Test
  void jsonRoundTripsExactly() {
    Table table = read(MIXED + "5,0.1,,,left,2024-05-06,7,a\n");
    Encoding encoding = fit(table, Schema.defaults());
    String text = JsonText.of(encoding.toJson());
    Encoding loaded = load(text);
    assertThat(JsonText.of(loaded.toJson())).isEqualTo(text);
    assertThat(loaded.encoder().inputs(table)).isDeepEqualTo(encoding.encoder().inputs(table));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"number\"|\"tensor\"",
        "\"b\"|\"a\"",
        "\"green\"|\"red\"",
        "\"right\"|\"left\"",
        "\"flat\"|\"size\"",
        "\"counts\"|\"other\"",
        "\"deviation\": ?|\"deviation\": -"
      })
  void inconsistentJsonIsMalformed(String pattern, String replacement) {
    String damaged = JsonText.of(learn(MIXED).toJson()).replaceFirst(pattern, replacement);
    assertThatThrownBy(() -> load(damaged)).isInstanceOf(Json.Malformed.class);
  }

  @ParameterizedTest
  @CsvSource({
    "pima-train,200,7,2",
    "crabs,200,7,2",
    "ionosphere,351,33,2",
    "iris,150,4,3",
    "sonar-train,104,60,2"
  })
  void theBundledTablesRead(String name, int rows, int width, int classes) {
    Table table = Tables.read(Path.of("datasets", name + ".csv"));
    Encoding encoding = fit(table, Schema.defaults());
    assertThat(table.warnings()).isEmpty();
    assertThat(encoding.encoder().inputs(table)).hasDimensions(rows, width);
    assertThat(encoding.classes()).hasSize(classes);
  }

  private static Encoding load(String text) {
    return Encoding.fromJson(
        JsonText.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))));
  }
}
