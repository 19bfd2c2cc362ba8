package io.cavity.table.encoding;

import io.cavity.table.cell.Words;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Equal for two texts only where a person would be sure that they are one value. They differ in
 * stray spaces or the width of their letters, or are 1 and 1.0, or a word in lower, upper and title
 * case, or y and Yes.
 *
 * @param foldsWords false in a column with a spelling such as AaBb, where case carries meaning
 * @param hasYes whether "no" is an answer here, and not nobelium or Norway
 * @param isBoolean whether the column has nothing but truths and falsehoods
 */
record SureKey(boolean foldsWords, boolean hasYes, boolean isBoolean)
    implements UnaryOperator<String> {
  private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1");

  private static final Pattern WHOLE =
      Pattern.compile("(?:\\+|([-−]))?(0|[1-9]\\d*+)(?:\\.0++|,00?)?");
  private static final Pattern LETTERS = Pattern.compile("[\\p{L}\\p{M}]++");

  /** Such as AAA and aabb, which are codes. */
  private static final Pattern DOUBLED = Pattern.compile("(?:(.)\\1++)++");

  /** These are words, short as they are, when they stand in a phrase. */
  private static final Set<String> SHORT_WORDS =
      Set.of(
          "no", "ok", "of", "to", "in", "on", "or", "at", "by", "up", "is", "st", "de", "la", "el");

  static SureKey among(Collection<String> texts) {
    boolean hasYes = texts.stream().anyMatch(text -> Words.fold(text).equals("yes"));
    boolean isMixed =
        texts.stream()
            .flatMap(text -> LETTERS.matcher(text).results())
            .anyMatch(word -> isMixed(word.group()));
    return new SureKey(!isMixed, hasYes, areTruthValues(texts));
  }

  /** What is sought in {@link #FALSE} and {@link #TRUE}. */
  private static String truthKey(String text) {
    return number(Words.fold(text));
  }

  /** 1 for a spelling of true, 0 for one of false, and −1 for any other text. */
  static int truth(String text) {
    return TRUE.contains(truthKey(text)) ? 1 : FALSE.contains(truthKey(text)) ? 0 : -1;
  }

  /** Both kinds and nothing else. Three of the letters f, n, t and y are more likely codes. */
  static boolean areTruthValues(Collection<String> texts) {
    Set<String> keys = texts.stream().map(SureKey::truthKey).collect(Collectors.toSet());
    return keys.stream().allMatch(SureKey::isTruthValue)
        && keys.stream().anyMatch(FALSE::contains)
        && keys.stream().anyMatch(TRUE::contains)
        && keys.stream().filter(key -> key.matches("[a-z]")).count() <= 2;
  }

  /**
   * A whole number without a plus or zeros after its mark. Any other text, such as 01, as it is.
   */
  static String number(String text) {
    Matcher whole = WHOLE.matcher(Words.trim(text));
    return whole.matches() ? (whole.group(1) == null ? "" : "-") + whole.group(2) : text;
  }

  private static boolean isMixed(String word) {
    return word.codePoints().skip(1).anyMatch(Character::isUpperCase)
        && word.codePoints().anyMatch(Character::isLowerCase);
  }

  @Override
  public String apply(String written) {
    String text =
        number(Normalizer.normalize(Words.narrow(Words.spaced(written)), Normalizer.Form.NFC));
    String lower = text.toLowerCase(Locale.ROOT);
    if (isBoolean && isTruthValue(lower)) {
      return lower.substring(0, 1);
    }
    if (!foldsWords) {
      return text;
    }
    boolean isPhrase = LETTERS.matcher(lower).results().anyMatch(word -> isWord(word.group()));
    boolean takesShortWords = isPhrase || (hasYes && lower.equals("no"));
    return LETTERS
        .matcher(text)
        .replaceAll(
            word -> {
              String small = word.group().toLowerCase(Locale.ROOT);
              boolean folds = isWord(small) || (takesShortWords && SHORT_WORDS.contains(small));
              return folds && !isMixed(word.group()) ? small : word.group();
            });
  }

  private static boolean isWord(String letters) {
    return letters.length() >= 3 && !DOUBLED.matcher(letters).matches();
  }

  static boolean isTruthValue(String key) {
    return FALSE.contains(key) || TRUE.contains(key);
  }
}
