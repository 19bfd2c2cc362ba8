package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Code;
import io.cavity.Notice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When two spellings are one value. The spellings below are separated by |. */
class SpellingsTest {
  private static final Schema CATEGORY = Schema.defaults().categorical(List.of("c"));

  private static List<String> split(String spellings) {
    return List.of(spellings.replace('_', ' ').split("\\|", -1));
  }

  private static List<String> cycled(List<String> values) {
    return IntStream.range(0, 4 * values.size())
        .mapToObj(i -> values.get(i % values.size()))
        .toList();
  }

  private static Table asInput(String spellings, boolean typed) {
    List<String> cells = cycled(split(spellings));
    TableBuilder table = new TableBuilder("t", cells.size());
    return (typed ? table.texts("c", cells) : table.cells("c", cells))
        .numbers("x", IntStream.range(0, cells.size()).mapToDouble(Math::sin).toArray())
        .cells("y", IntStream.range(0, cells.size()).mapToObj(i -> i < 3 ? "p" : "q").toList())
        .build();
  }

  private static Table asLabel(String spellings, boolean typed) {
    List<String> cells = cycled(split(spellings));
    TableBuilder table =
        new TableBuilder("t", cells.size())
            .numbers("x", IntStream.range(0, cells.size()).mapToDouble(Math::sin).toArray());
    return (typed ? table.texts("y", cells) : table.cells("y", cells)).build();
  }

  /** How many encodings the column has, also after the encoding has been saved and read. */
  private static long values(Table table, Encoding encoding) {
    int width = encoding.features().get(0).width();
    double[][] rows = encoding.encoder().inputs(table);
    assertThat(Encoding.fromJson(encoding.toJson()).encoder().inputs(table)).isDeepEqualTo(rows);
    return Arrays.stream(rows)
        .map(row -> Arrays.toString(Arrays.copyOf(row, width)))
        .distinct()
        .count();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "red|Red|RED|blue",
        "red|_red_|ｒｅｄ|blue",
        "dark_red|Dark__Red|blue",
        "y|Y|Yes|n|N|NO",
        "T|t|true|F|FALSE",
        "1|1.0|+1|1.00|2",
        "not_ok|Not_OK|fine",
        "Bank_of_Rome|BANK_OF_ROME|other",
        "été|ÉTÉ|hiver"
      })
  void sureSlipsMergeInInputsAndLabels(String spellings) {
    List<Notice> notices = new ArrayList<>();
    Table table = asInput(spellings, false);
    assertThat(values(table, Encoding.fit(table, CATEGORY, notices::add))).isEqualTo(2);
    assertThat(notices).extracting(Notice::code).doesNotContain(Code.SIMILAR_CATEGORIES);
    assertThat(Encoding.fit(asLabel(spellings, false), Schema.defaults(), notices::add).classes())
        .hasSize(2);
    assertThat(notices).extracting(Notice::code).contains(Code.MERGED_LABELS);
  }

  @ParameterizedTest
  @CsvSource({
    "AA|Aa|aa, 1", "b|B|c, 2", "1.1|1.10|2.1, 2", "01|1|2, 2", "1e3|1000|5, 2", "AABB|AaBb|aabb, 1",
        "AAA|Aaa|BBB, 2",
    "ABO|abo|AbO|x, 2", "Co|CO|Ni, 2", "No|NO|Ni, 2", "type_A|type_a|other, 2", "mW|MW|kW, 2",
        "T|t|G, 2", "m²|m2|m3, 2"
  })
  void doubtfulOnesStayApartInAnInputAndStopALabel(String spellings, int merged) {
    int all = split(spellings).size();
    List<Notice> notices = new ArrayList<>();
    Table table = asInput(spellings, false);
    assertThat(values(table, Encoding.fit(table, CATEGORY, notices::add))).isEqualTo(all);
    assertThat(notices).extracting(Notice::code).containsExactly(Code.SIMILAR_CATEGORIES);
    Table labels = asLabel(spellings, false);
    assertRefused(
        () -> Fixtures.fit(labels, Schema.defaults()), "--merge-values", "--exact-values");
    assertThat(Fixtures.fit(labels, Schema.defaults().exactValues(true)).classes()).hasSize(all);
    if (merged > 1) {
      assertThat(Fixtures.fit(labels, Schema.defaults().mergeValues(true)).classes())
          .hasSize(merged);
      assertThat(values(table, Fixtures.fit(table, CATEGORY.mergeValues(true)))).isEqualTo(merged);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"red|Red", "red|Red|RED|red_", "1|1.0|01", "y|Y|n", "NA|Na|null"})
  void typedValuesNeverMerge(String spellings) {
    int all = split(spellings).size();
    List<Notice> notices = new ArrayList<>();
    Table table = asInput(spellings, true);
    Encoding encoding = Encoding.fit(table, Schema.defaults().mergeValues(true), notices::add);
    assertThat(values(table, encoding)).isEqualTo(all);
    assertThat(values(table, encoding.renewedOn(encoding.encoder().inputs(table)).encoding()))
        .isEqualTo(all);
    assertThat(Encoding.fit(asLabel(spellings, true), Schema.defaults(), notices::add).classes())
        .containsExactlyInAnyOrderElementsOf(split(spellings));
    assertThat(notices).isEmpty();
  }

  @Test
  void laterRowsFollowTheSameRule() {
    Encoding first = Fixtures.fit(asInput("AA|BB|red", false), CATEGORY);
    Table later = asInput("AA|aa|BB|RED|red", false);
    List<Notice> notices = new ArrayList<>();
    assertThat(values(later, first.grownBy(later, notices::add).encoding())).isEqualTo(4);
    assertThat(notices)
        .extracting(Notice::code)
        .containsExactlyInAnyOrder(Code.NEW_CATEGORY, Code.SIMILAR_CATEGORIES);

    Encoding classes = Fixtures.fit(asLabel("b|well", false), Schema.defaults());
    assertThat(classes.grownBy(asLabel("b|WELL", false), notices::add).encoding())
        .isSameAs(classes);
    assertRefused(() -> classes.grownBy(asLabel("B|well", false), notices::add), "\"b\"", "\"B\"");
    assertRefused(() -> classes.encoder().labels(asLabel("B|well", false)), "not one of");
  }

  @Test
  void groupsFollowIt() {
    Table table = asInput("a1|A1|1.1|1.10|Smith|SMITH", false);
    assertThat(
            Set.copyOf(Fixtures.fit(table, Schema.defaults().group("c")).encoder().groups(table)))
        .hasSize(5);
  }

  @Test
  void sodiumIsAClassAndACategory() {
    assertThat(Fixtures.fit(asLabel("Na|K|Ca", false), Schema.defaults()).classes())
        .containsExactly("Ca", "K", "Na");
    Table table = asInput("Na|K||Nan|Ca", false);
    assertThat(values(table, Fixtures.fit(table, Schema.defaults()))).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"NA|EU|APAC, NA", "null|low|high, null", "0|1|None, None", "yes|no|n/a, n/a"})
  void aFrequentMarkerInTheLabelIsAskedAbout(String spellings, String marker) {
    Table table = asLabel(spellings, false);
    assertRefused(
        () -> Fixtures.fit(table, Schema.defaults()), marker, "--exact-labels", "--missing");
    assertThat(Fixtures.fit(table, Schema.defaults().exactLabels(true)).classes()).contains(marker);
    Table rare =
        asLabel(
            spellings.replace(marker, "").replaceAll("^\\||\\|$", "").concat("|").repeat(10)
                + marker,
            false);
    assertThat(Fixtures.fit(rare, Schema.defaults()).classes()).hasSize(2);
  }
}
