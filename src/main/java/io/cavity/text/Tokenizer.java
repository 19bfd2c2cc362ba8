package io.cavity.text;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Cuts a text into tokens of two kinds, and hashes them. Model files rest on every detail of this.
 */
public final class Tokenizer {
  /** The rest of a longer text is not read. */
  public static final int MOST_CHARACTERS = 20_000;

  private static final int LONGEST_RUN = 4;

  /** Chinese and Japanese have no spaces, so each ideograph is a word. */
  private static final String WORD = "\\p{IsHan}|[\\p{L}\\p{M}\\p{N}&&[^\\p{IsHan}]]+";

  private static final Pattern WORDS = Pattern.compile(WORD);
  private static final Pattern WORDS_AND_MARKS = Pattern.compile(WORD + "|\\S");
  private static final Pattern PIECES = Pattern.compile("\\S+");
  private static final Pattern LONG_NUMBERS = Pattern.compile("\\p{Nd}{3,}");

  private static final Pattern ADDRESSES =
      Pattern.compile("(?<![\\w.+-])(?:[\\w.+-]++@[\\w-]++\\.[\\w.-]++|(?:https?://|www\\.)\\S++)");

  private Tokenizer() {}

  /**
   * The part of a cell that is read, with one spelling for each character, and @ for any e-mail or
   * web address.
   */
  public static String normal(String cell) {
    String read = cell.substring(0, Math.min(cell.length(), MOST_CHARACTERS));
    return ADDRESSES.matcher(Normalizer.normalize(read, Normalizer.Form.NFKC)).replaceAll("@");
  }

  /** Words and marks, in lower case. */
  static int[] words(String text) {
    return WORDS_AND_MARKS
        .matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .mapToInt(word -> hash(word.group()))
        .toArray();
  }

  /**
   * Runs of one to four characters in each piece between spaces, with a space at its ends. Long
   * numbers all look alike here, or serial numbers would tell which rows are neighbours.
   */
  static int[] runs(String text) {
    IntStream.Builder runs = IntStream.builder();
    for (MatchResult piece :
        PIECES.matcher(LONG_NUMBERS.matcher(text).replaceAll("000")).results().toList()) {
      int[] characters = (" " + piece.group() + " ").codePoints().toArray();
      for (int from = 0; from < characters.length; from++) {
        int hash = 0;
        for (int at = from; at < Math.min(characters.length, from + LONGEST_RUN); at++) {
          hash = mix(hash, characters[at]);
          runs.add(hash);
        }
      }
    }
    return runs.build().toArray();
  }

  /** The different words of a normal text, without its marks, as each is first written. */
  public static List<String> wordsOf(String text) {
    Set<String> seen = new HashSet<>();
    return WORDS
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(word -> seen.add(word.toLowerCase(Locale.ROOT)))
        .toList();
  }

  /** A normal text with one of its words taken out wherever it comes. */
  public static String without(String text, String word) {
    return WORDS
        .matcher(text)
        .replaceAll(found -> found.group().equalsIgnoreCase(word) ? "" : "$0");
  }

  private static int hash(String word) {
    return word.codePoints().reduce(0, Tokenizer::mix);
  }

  private static int mix(int hash, int character) {
    long product = (((long) hash << 32) + character + 1) * 0x9E3779B97F4A7C15L;
    return (int) (((product ^ (product >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 32);
  }
}
