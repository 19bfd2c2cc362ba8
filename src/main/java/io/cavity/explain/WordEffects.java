package io.cavity.explain;

import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.TextFeature;
import io.cavity.text.Tokenizer;
import io.cavity.text.Tokens;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Finds what each word of a text does to a score, by taking it out while the length and all other
 * cells stay.
 */
final class WordEffects {
  /** Of a longer text, only so many different words are tried. */
  private static final int MOST_TRIED = 400;

  private static final int MOST_NAMED = 8;

  private WordEffects() {}

  /**
   * The words that do most, the largest first; none unless the column is text.
   *
   * @param scores of any encoded rows
   */
  static List<Explanation.Word> of(
      Columns columns,
      Feature feature,
      String cell,
      double[] row,
      Function<double[][], double[]> scores) {
    if (!(feature instanceof TextFeature reader)) {
      return List.of();
    }
    int text = columns.texts().indexOf(feature.column());
    String normal = reader.normal(cell);
    List<String> words = Tokenizer.wordsOf(normal).stream().limit(MOST_TRIED).toList();
    IntFunction<double[]> without =
        k ->
            Tokens.replacing(
                row,
                columns.width(),
                text,
                Tokens.of(Tokenizer.without(normal, words.get(k)), text));
    double[] found =
        scores.apply(
            Vectors.rows(words.size() + 1, k -> k < words.size() ? without.apply(k) : row));
    return IntStream.range(0, words.size())
        .mapToObj(k -> new Explanation.Word(words.get(k), found[words.size()] - found[k]))
        .sorted(Comparator.comparingDouble(word -> -Math.abs(word.amount())))
        .limit(MOST_NAMED)
        .toList();
  }
}
