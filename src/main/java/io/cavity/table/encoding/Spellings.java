package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The one rule for when two texts are one category, class or group, and a look-up by it. */
public final class Spellings {
  /** Which texts are one value. */
  public enum Rule {
    /** Those that a person would be sure of: see {@link SureKey}. */
    SURE,
    /** Whatever their letter case and spaces, and however a number is written. */
    LOOSE,
    /** Only 1, 1.0 and +1. */
    EXACT_WORDS,
    /** None but for outer spaces. */
    EXACT,
    /** None, because the source lists its values, as a pandas category does. */
    TYPED;

    /** The rule for learning these cells, where the user has asked for this one. */
    public Rule of(Column cells) {
      return cells.isText() ? TYPED : this;
    }

    /** Values that were typed in training may since have been typed by hand. */
    Rule forLater(boolean areTyped) {
      return this == TYPED && !areTyped ? SURE : this;
    }

    /** Equal for two texts of one value, in a column that has these. */
    public UnaryOperator<String> keyAmong(Collection<String> texts) {
      return switch (this) {
        case SURE -> SureKey.among(texts);
        case LOOSE -> NumberText::key;
        case EXACT_WORDS -> SureKey::number;
        case EXACT -> Words::trim;
        case TYPED -> UnaryOperator.identity();
      };
    }

    /** The name of a value that is written so. */
    String name(String text) {
      return this == TYPED || this == EXACT_WORDS ? text : Words.trim(text);
    }

    /** Whether the user or the source has said that texts which look alike are two values. */
    boolean isStrict() {
      return this != SURE && this != LOOSE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Files of version 3 and before do not name it. */
    static Rule fromJson(Json owner, Rule unnamed) {
      return owner.find("spelling").map(name -> name.constant(values())).orElse(unnamed);
    }
  }

  private static final int NONE = -1;
  private static final String CONCEALED = "(the first value, #";
  private static final Pattern STRAY = Pattern.compile("^['\"`]++|[.,;:!'\"`]$");
  private static final Pattern JOINER = Pattern.compile("_|(?<=\\p{L})-(?=\\p{L})");

  private final Rule rule;
  private final UnaryOperator<String> key;
  private final boolean hasConcealed;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, Integer> byKey = new HashMap<>();

  /**
   * For looking up later cells among the names that training gave.
   *
   * @param coming further texts that may be {@link #add added}
   */
  Spellings(List<String> names, Rule trained, boolean areTyped, List<String> coming) {
    rule = trained.forLater(areTyped);
    key = rule.keyAmong(Words.concat(names, coming));
    names.forEach(this::put);
    hasConcealed = names.stream().anyMatch(name -> name.startsWith(CONCEALED));
  }

  Spellings(List<String> names, Rule trained, Column cells) {
    this(names, trained, cells.isText(), List.of());
  }

  Rule rule() {
    return rule;
  }

  private void put(String name) {
    byKey.merge(key.apply(name), byName.size(), (one, other) -> NONE);
    byName.put(name, byName.size());
  }

  /** Takes the text as a further value, unless it is a known one. Returns whether it did. */
  boolean add(String text) {
    boolean isNew = position(text) < 0;
    if (isNew) {
      put(rule.name(text));
    }
    return isNew;
  }

  /** That of the one name which the text spells, or −1. */
  int position(String text) {
    Integer exact = byName.get(rule.name(text));
    int position = exact == null ? byKey.getOrDefault(key.apply(text), NONE) : exact;
    return position == NONE && hasConcealed ? byName.getOrDefault(concealed(text), NONE) : position;
  }

  /** The same for each cell. One that is declared missing has none. */
  int[] positions(Column cells) {
    return positions(cells, unknown -> NONE);
  }

  int[] positions(Column cells, ToIntFunction<String> otherwise) {
    Map<String, Integer> known = new HashMap<>();
    Function<String, Integer> find =
        text ->
            cells.missing().isDeclared(text)
                ? NONE
                : position(text) < 0 ? otherwise.applyAsInt(text) : position(text);
    return cells.written().mapToInt(text -> known.computeIfAbsent(text, find)).toArray();
  }

  /** A name for the value of a column that was left out. It holds 20 bits of a hash of the text. */
  static String concealed(String text) {
    byte[] key = SureKey.among(List.of()).apply(text).getBytes(StandardCharsets.UTF_8);
    return CONCEALED + UUID.nameUUIDFromBytes(key).toString().substring(0, 5) + ")";
  }

  /**
   * Two names that may be one value or two, as AA and aa, 1.1 and 1.10, or "red" and "red." may.
   */
  record Doubt(String one, String other) {
    /** The first, leaving aside any between the first so many names. */
    static Optional<Doubt> among(List<String> names, int settled) {
      Map<String, String> byLetters = new HashMap<>();
      for (int i = 0; i < names.size(); i++) {
        String name = names.get(i);
        String letters =
            NumberText.key(
                NumberText.isNumber(name)
                    ? name
                    : JOINER.matcher(STRAY.matcher(name).replaceAll("")).replaceAll(" "));
        String other = letters.isEmpty() ? null : byLetters.putIfAbsent(letters, name);
        if (other != null && i >= settled) {
          return Optional.of(new Doubt(other, name));
        }
      }
      return Optional.empty();
    }

    Notice ofCategories(Column cells) {
      return notice(cells, Code.SIMILAR_CATEGORIES, "column %s ", "count as two categories");
    }

    /** Says so of a column. The subject is a template for its name. */
    Notice notice(Column cells, Code code, String subject, String consequence) {
      String ifOne =
          NumberText.key(one).equals(NumberText.key(other))
              ? "correct one or fit with {merge-values}"
              : "correct one";
      String doubt = subject + "has both %s and %s, which " + consequence;
      String remedy = ". If they are one, " + ifOne + "; if two, fit with {exact-values}.";
      return cells.notice(code, doubt + remedy, Place.quote(one), Place.quote(other));
    }
  }
}
