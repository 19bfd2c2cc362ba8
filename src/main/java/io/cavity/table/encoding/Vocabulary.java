package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.TimeText;
import io.cavity.table.cell.Units;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

  /** More values than a list of choices has. */
  private boolean isVaried() {
    return levels.size() > LONGEST_SCALE
        || (levels.size() >= 10 && 10L * levels.size() >= 9L * levels.total());
  }

  /**
   * Mostly times or durations. Without hours or seconds, an m may be months, metres or millions.
   */
  boolean isTimes() {
    boolean hasLoneM =
        words.stream().anyMatch(word -> word.matches("(?i)[^hst]*\\d ?m"))
            && words.stream().noneMatch(word -> word.matches("(?i).*\\d ?[hs].*"));
    return isVaried()
        && !hasLoneM
        && areMostly(word -> !Double.isNaN(TimeText.days(word)), numbers.size());
  }

  private boolean areMostly(Predicate<String> kind, int others) {
    return !words.isEmpty()
        && 10 * words.stream().filter(kind).count() >= 9L * (words.size() + others);
  }

  /**
   * Refuses a 12:30 that may be hours or minutes, because some times have seconds. It is clear only
   * where all are times of day with two digits for the hour, of which programs leave out zero
   * seconds.
   */
  void refuseMixedClocks(Column column) {
    List<String> clocks = words.stream().filter(word -> word.contains(":")).toList();
    if (clocks.stream().map(word -> word.split(":", -1).length).distinct().count() > 1
        && !clocks.stream()
            .allMatch(word -> word.matches("(?i)(?:[01]\\d|2[0-4]):.*|.*(?:[ap]\\.?m|day).*"))) {
      throw column.refusal(
          Code.AMBIGUOUS_CELL,
          "column %s has times with and without seconds, so 12:30 could be hours and minutes, or minutes and seconds. Write 12:30:00 or 0:12:30.");
    }
  }

  /**
   * Numbers with a unit, such as 70.1 kg. Several units count too, so that they are refused, but
   * not the letters of seats or sizes, such as 12A and 12C.
   */
  boolean isMeasures() {
    if (!areMostly(word -> !Units.of(word).isEmpty(), 0)) {
      return false;
    }
    Set<String> units =
        words.stream().map(Units::of).filter(unit -> !unit.isEmpty()).collect(Collectors.toSet());
    boolean arePlain =
        units.stream().allMatch(Units::isKnown)
            && words.stream().noneMatch(word -> word.matches("\\d+[A-JL-Z]"));
    if (units.stream().map(Units::key).distinct().count() > 1) {
      return arePlain && isVaried();
    }
    return isVaried()
        ? arePlain || numbers.isEmpty()
        : arePlain
            && levels.size() > 2
            && words.stream().allMatch(word -> Double.isNaN(TimeText.days(word)));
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
        && words.stream().allMatch(CODE.asMatchPredicate())
        && words.stream().map(Words::fold).noneMatch(SureKey::isTruthValue);
  }
}
