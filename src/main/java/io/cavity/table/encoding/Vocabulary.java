package io.cavity.table.encoding;

import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.TimeText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Tells, from the distinct values of a column that has words, what sort of column it is. */
final class Vocabulary {
  private static final int LONGEST_SCALE = 12;
  private static final int WORDS_IN_A_SENTENCE = 5;
  private static final Pattern CODE = Pattern.compile("[A-Z]{2,4}");

  private static final Pattern SERIAL =
      Pattern.compile("\\p{L}.*\\d{2}.*|\\d++-?\\p{L}++-?\\d{2}.*");

  private final DistinctValues levels;
  private final List<String> numbers = new ArrayList<>();
  private final List<String> words = new ArrayList<>();

  Vocabulary(DistinctValues levels) {
    this.levels = levels;
    for (String name : levels.names()) {
      if (NumberText.isNumber(name)) {
        numbers.add(name);
      } else if (!Missing.USUAL.amongNumbers(name)) {
        words.add(name);
      }
    }
  }

  /** A few whole numbers, and words too common to be slips, as in 0, 1, 2, "3 or more". */
  boolean isScale() {
    int common = Math.max(5, levels.total() / 20);
    return levels.size() <= LONGEST_SCALE
        && numbers.stream().allMatch(number -> number.chars().allMatch(Character::isDigit))
        && words.stream().allMatch(word -> levels.count(word) >= common);
  }

  /** Many numbers beside a word or two, which may fill most of the cells, as "not done" can. */
  boolean isMeasurement() {
    return !words.isEmpty() && words.size() <= 2 && numbers.size() > 2 * words.size();
  }

  /** Mostly times or durations, and more of them than a list of choices has. */
  boolean isTimes() {
    boolean isVaried =
        levels.size() > LONGEST_SCALE
            || (levels.size() >= 10 && 10L * levels.size() >= 9L * levels.total());
    return isVaried
        && 10 * words.stream().filter(word -> !Double.isNaN(TimeText.days(word))).count()
            >= 9L * (words.size() + numbers.size())
        && !words.isEmpty();
  }

  /** Without hours or seconds, an m may be months, metres or millions. */
  boolean hasLoneM() {
    return words.stream().anyMatch(word -> word.matches("(?i)[^hst]*\\d ?m"))
        && words.stream().noneMatch(word -> word.matches("(?i).*\\d ?[hs].*"));
  }

  boolean mixesClocks() {
    return words.stream()
            .filter(word -> word.contains(":"))
            .map(word -> word.split(":", -1).length)
            .distinct()
            .count()
        > 1;
  }

  /** Whole numbers, some of which have letters in front, as tickets and part numbers do. */
  boolean isSerials() {
    return words.size() >= Math.max(3, numbers.size() / 20)
        && !numbers.isEmpty()
        && numbers.stream().allMatch(number -> number.chars().allMatch(Character::isDigit))
        && 10 * words.stream().filter(word -> SERIAL.matcher(word).matches()).count()
            >= 9L * words.size();
  }

  /** Sentences that seldom recur. */
  boolean isFreeText() {
    long spaces = words.stream().flatMapToInt(String::chars).filter(c -> c == ' ').count();
    return words.size() >= 10
        && 2 * levels.size() > levels.total()
        && spaces >= (WORDS_IN_A_SENTENCE - 1L) * words.size();
  }

  /** Capitals such as EU and APAC, among which NA is one more. */
  boolean isCodes() {
    return numbers.isEmpty()
        && !words.isEmpty()
        && words.stream()
            .allMatch(word -> CODE.matcher(word).matches() && !BinaryFeature.isTruthValue(word));
  }
}
