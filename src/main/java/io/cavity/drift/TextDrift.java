package io.cavity.drift;

import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.text.Tokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Compares the words of new texts with those of the training rows. New rows should have unknown
 * words about as often as a training row has words that no other has.
 */
final class TextDrift {
  /** The least gap between two distributions of rows that matters. */
  private static final double LEAST_GAP = 0.25;

  /** How far, with the texts then and now in a few words. */
  record Moved(double distance, String training, String now) {}

  private TextDrift() {}

  /**
   * Empty unless the words have moved.
   *
   * @param surprise ln(1/chance) of a false alarm
   */
  static Optional<Moved> of(
      Columns columns, String column, Profile training, Profile now, double surprise) {
    if (2 * now.sample().length <= surprise) {
      return Optional.empty(); // no gap among so few rows is beyond chance
    }
    int text = columns.texts().indexOf(column);
    Function<double[], long[]> words = row -> Tokens.words(row, columns.width(), text);
    Map<Long, List<Integer>> owners = new HashMap<>();
    for (int i = 0; i < training.sample().length; i++) {
      for (long word : words.apply(training.sample()[i])) {
        owners.computeIfAbsent(word, first -> new ArrayList<>()).add(i);
      }
    }
    BiPredicate<Integer, Long> isOwn =
        (i, word) ->
            owners.getOrDefault(word, List.of()).stream().allMatch(j -> training.areKin(i, j));
    double[] before = unknown(training, words, isOwn);
    double[] after = unknown(now, words, (i, word) -> !owners.containsKey(word));
    if (before.length == 0 || after.length == 0) {
      return Optional.empty();
    }
    double gap =
        IntStream.rangeClosed(0, 20)
            .mapToDouble(k -> above(after, k / 20.0) - above(before, k / 20.0))
            .max()
            .orElseThrow();
    double rows =
        Math.min(1, training.units() / training.rows())
            / (1.0 / before.length + 1.0 / after.length);
    return gap > Math.max(LEAST_GAP, Math.sqrt(surprise / 2 / rows))
        ? Optional.of(new Moved(gap, inWords(before), inWords(after)))
        : Optional.empty();
  }

  /** For each row that has words, the share of them that are unknown. */
  private static double[] unknown(
      Profile rows, Function<double[], long[]> words, BiPredicate<Integer, Long> isUnknown) {
    return IntStream.range(0, rows.sample().length)
        .mapToObj(
            i ->
                Arrays.stream(words.apply(rows.sample()[i]))
                    .mapToDouble(word -> isUnknown.test(i, word) ? 1 : 0)
                    .average())
        .flatMapToDouble(OptionalDouble::stream)
        .toArray();
  }

  private static double above(double[] shares, double level) {
    return Vectors.sum(shares.length, i -> shares[i] > level ? 1 : 0) / shares.length;
  }

  private static String inWords(double[] shares) {
    return "text with %s %% of unfamiliar words".formatted(Math.round(100 * Vectors.mean(shares)));
  }
}
