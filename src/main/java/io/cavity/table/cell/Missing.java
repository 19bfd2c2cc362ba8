package io.cavity.table.cell;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The spellings of a missing cell: the usual ones, and those that the user declares. */
public final class Missing {
  public static final Missing USUAL = new Missing(List.of());

  private static final Set<String> MARKERS =
      Set.of(
          "", "?", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "nat", "null",
          "(null)", "\\n", "#div/0!", "#value!", "#ref!", "#num!", "#null!", "#name?", "#spill!",
          "#calc!");

  /** These mean "missing" among numbers, but may be real values among words. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("none", "nil", "missing", "-", "--", "---", "–", "—", ".", "..");

  /** Sodium and two names, which are no markers among words. */
  private static final Set<String> LOOKALIKES = Set.of("Na", "Nan", "Nat", "nat", "NAT");

  private final List<String> declared;
  private final Set<String> declaredKeys = new HashSet<>();
  private final Set<Double> declaredNumbers = new HashSet<>();

  public Missing(List<String> declared) {
    this.declared = List.copyOf(new LinkedHashSet<>(declared));
    for (String spelling : declared) {
      declaredKeys.add(NumberText.key(spelling));
      BigDecimal number = NumberText.exact(spelling);
      if (number != null) {
        declaredNumbers.add(number.doubleValue());
      }
    }
  }

  public List<String> declared() {
    return declared;
  }

  Missing plus(Missing other) {
    return new Missing(Words.concat(declared, other.declared));
  }

  public boolean isDeclared(String text) {
    return !declared.isEmpty() && declaredKeys.contains(NumberText.key(text));
  }

  public boolean isDeclared(double number) {
    return !declaredNumbers.isEmpty() && declaredNumbers.contains(number);
  }

  /** Whether the text stands for no value in a column of categories. */
  public boolean amongWords(String text) {
    return (isMarker(text) && !LOOKALIKES.contains(Words.trim(text))) || isDeclared(text);
  }

  /** Whether the text is one of the usual markers, in any letter case. */
  public static boolean isMarker(String text) {
    return MARKERS.contains(Words.fold(text));
  }

  /** Whether the text stands for no value in a column of numbers, dates or booleans. */
  public boolean amongNumbers(String text) {
    return isMarker(text) || isDeclared(text) || PLACEHOLDERS.contains(Words.fold(text));
  }
}
