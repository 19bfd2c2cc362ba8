package io.cavity.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TokensTest {
  private static double[] row(String... texts) {
    double[] row = {-7};
    for (int t = 0; t < texts.length; t++) {
      row = Vectors.join(row, Tokens.of(Tokenizer.normal(texts[t]), t));
    }
    return row;
  }

  private static double[] cosines(Lexicon lexicon, String one, String other) {
    return Lexicon.cosines(lexicon.weigh(row(one), 1), lexicon.weigh(row(other), 1), 2);
  }

  @Test
  void wordsAreWeighedByCountAndRarity() {
    Lexicon lexicon = Lexicon.of(new double[][] {row("a b"), row("a c"), row("a b"), row("d")}, 1);
    double a = 1 + Math.log(5 / 4.0);
    double b = 1 + Math.log(5 / 3.0);
    double rare = 1 + Math.log(5 / 2.0);
    double twice = (1 + Math.log(2)) * a;
    assertThat(cosines(lexicon, "A a b", "a new")[0])
        .isCloseTo(twice * a / Math.hypot(twice, b) / Math.hypot(a, rare), within(1e-12));
  }

  @Test
  void runsKeepTheirCaseAndStayWithinPieces() {
    // " ab " has the space twice, and eight other runs; it shares the space and "b", "b " with " Ab
    // ".
    double space = Math.pow(1 + Math.log(2), 2);
    assertThat(cosines(Lexicon.EMPTY, "ab", "Ab"))
        .containsExactly(new double[] {1, (space + 2) / (space + 8)}, within(1e-12));
    assertThat(cosines(Lexicon.EMPTY, "ab cd", "cd  ab"))
        .containsExactly(new double[] {1, 1}, within(1e-12));
  }

  @Test
  void nearSerialNumbersAreNoMoreAlikeThanFarOnes() {
    assertThat(cosines(Lexicon.EMPTY, "order 10231 late", "order 10232 late"))
        .isEqualTo(cosines(Lexicon.EMPTY, "order 10231 late", "order 87954 late"));
  }

  @Test
  void aCharacterHasOneSpellingAndAnIdeographIsAWord() {
    assertThat(row("cafe\u0301 H₂O")).isEqualTo(row("café H2O"));
    assertThat(Tokenizer.wordsOf("很好吃, Très très bon"))
        .containsExactly("很", "好", "吃", "Très", "bon");
  }

  /** Saved models hold these numbers. */
  @Test
  void theHashesNeverChange() {
    assertThat(Tokens.of("é", 1))
        .containsExactly(
            3117053394945.0,
            3401813205505.0,
            3447216939778.0,
            3645634994433.0,
            4216565022721.0,
            4382800227073.0);
  }

  @Test
  void oneTextIsReplacedOrTakenOut() {
    double[] row = row("red fox", "", "blue hen");
    assertThat(Tokens.replacing(row, 1, 1, Tokens.of("owl", 1)))
        .isEqualTo(row("red fox", "owl", "blue hen"));
    assertThat(Tokens.without(row, 1, 0)).isEqualTo(row("", "blue hen"));
    assertThat(Tokens.fit(row, 1, 3)).isTrue();
    assertThat(Tokens.fit(row, 1, 2)).isFalse();
  }

  @Test
  void postingsGiveTheCosinesOfEachPair() {
    Random random = new Random(1);
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(6), 0, 4000)
                .mapToObj(k -> Integer.toString(k, 36))
                .collect(Collectors.joining(" "));
    double[][] rows = Vectors.rows(60, i -> row(text.get(), text.get()));
    Lexicon lexicon = Lexicon.of(rows, 1);
    double[][] weighed = Vectors.rows(rows.length, i -> lexicon.weigh(rows[i], 1));
    Postings postings = new Postings(50, i -> weighed[i]);
    double[][] found = new double[4][50];
    for (int j = 0; j < rows.length; j++) {
      postings.cosines(weighed[j], j % 7, found);
      for (int i = j % 7; i < 50; i++) {
        int at = i;
        assertThat(Vectors.of(4, bag -> found[bag][at]))
            .containsExactly(Lexicon.cosines(weighed[i], weighed[j], 4), within(1e-12));
      }
    }
  }
}
