package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A column with two values, as one number that is 0 or 1 before it is scaled.
 *
 * @param isBoolean whether the values are false and true, so that any spelling of those will do
 * @param added values that came after training. Each has a 0 or 1 at the end, and the mean in the
 *     first number
 */
public record BinaryFeature(
    String column, String zero, String one, boolean isBoolean, Scale scale, List<String> added)
    implements ScaledFeature {
  private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1");

  /** The feature of a column with two levels, or with any spellings of false and true. */
  static Optional<FittedFeature> fit(Column cells, List<String> levels, ScaleRule rule) {
    List<String> falsehoods = new ArrayList<>();
    List<String> truths = new ArrayList<>();
    int others = 0;
    int letters = 0;
    for (String level : levels) {
      String key = Words.key(level);
      letters += key.length() == 1 && !Words.isDigit(key.charAt(0)) ? 1 : 0;
      if (FALSE.contains(key)) {
        falsehoods.add(level);
      } else if (TRUE.contains(key)) {
        truths.add(level);
      } else {
        others++;
      }
    }
    // Three of the letters f, n, t and y are more likely codes than answers.
    boolean isBoolean = others == 0 && letters <= 2 && !falsehoods.isEmpty() && !truths.isEmpty();
    // Only a category can tell apart two spellings of one value.
    if (cells.isExact() || (!isBoolean && levels.size() != 2)) {
      return Optional.empty();
    }
    String zero = isBoolean ? falsehoods.get(0) : levels.get(0);
    String one = isBoolean ? truths.get(0) : levels.get(1);
    Scale scale = Scale.fit(values(cells, zero, one, isBoolean), rule);
    return Optional.of(new BinaryFeature(cells.name(), zero, one, isBoolean, scale, List.of()));
  }

  static boolean isTruthValue(String text) {
    return FALSE.contains(Words.key(text)) || TRUE.contains(Words.key(text));
  }

  /** Whether the text is one of the two values, as NA can be. */
  public boolean hasValue(String text) {
    return Words.key(text).equals(Words.key(zero)) || Words.key(text).equals(Words.key(one));
  }

  /** The keys of all the texts that have an encoding of their own. */
  Set<String> keys() {
    Set<String> keys = new HashSet<>(List.of(Words.key(zero), Words.key(one)));
    if (isBoolean) {
      keys.addAll(FALSE);
      keys.addAll(TRUE);
    }
    added.forEach(level -> keys.add(Words.key(level)));
    return keys;
  }

  BinaryFeature plus(List<String> more) {
    return new BinaryFeature(column, zero, one, isBoolean, scale, Words.concat(added, more));
  }

  @Override
  public int width() {
    return scale.width() + added.size();
  }

  /** NaN for a cell that is neither value. */
  private static double[] values(Column cells, String zero, String one, boolean isBoolean) {
    Set<String> zeros = isBoolean ? FALSE : Set.of(Words.key(zero));
    Set<String> ones = isBoolean ? TRUE : Set.of(Words.key(one));
    double[] values = new double[cells.size()];
    for (int row = 0; row < values.length; row++) {
      String key = Words.key(cells.text(row));
      boolean known =
          (zeros.contains(key) || ones.contains(key)) && !cells.missing().isDeclared(key);
      values[row] = known ? (ones.contains(key) ? 1 : 0) : Double.NaN;
    }
    return values;
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    double[] values = values(cells, zero, one, isBoolean);
    Spellings later = new Spellings(added, Spellings.Rule.LOOSE);
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row])) {
        continue;
      }
      String text = cells.text(row);
      Integer position = cells.missing().isDeclared(text) ? null : later.position(text);
      if (position != null) {
        rows[row][offset + scale.width() + position] = 1;
        values[row] = scale.mean();
      } else if (!cells.missing().amongNumbers(text)) {
        tallies.unseen(cells, row, "the training average");
        values[row] = scale.mean();
      }
    }
    scale.encode(values, cells, rows, offset, tallies);
  }

  @Override
  public String spell(double[] numbers) {
    int later =
        IntStream.range(0, added.size())
            .filter(k -> numbers[scale.width() + k] == 1)
            .findFirst()
            .orElse(-1);
    double value = scale.restore(numbers[0]);
    if (later >= 0) {
      return added.get(later);
    }
    if (scale.marksAsMissing(numbers) || Math.abs(value - Math.rint(value)) > 1e-9) {
      return Words.MISSING;
    }
    return value < 0.5 ? zero : one;
  }

  @Override
  public Type type() {
    return isBoolean ? Type.BOOLEAN : Type.CATEGORY;
  }

  @Override
  public String description() {
    return (isBoolean ? "" : "2 categories: ")
        + Words.list(List.of(zero, one))
        + " ("
        + Words.rounded(100 * scale.mean())
        + "%)"
        + scale.remarks()
        + (added.isEmpty() ? "" : "; added later: " + Words.list(added));
  }

  @Override
  public Json toJson() {
    Json.Fields json =
        scale.addTo(
            jsonOfType("binary").put("zero", zero).put("one", one).put("boolean", isBoolean));
    return added.isEmpty() ? json : json.put("added", added);
  }

  static BinaryFeature fromJson(String column, Json json) {
    String zero = json.get("zero").text();
    String one = json.get("one").text();
    Scale scale = Scale.fromJson(json);
    if (Words.key(zero).equals(Words.key(one)) || scale.mean() < 0 || scale.mean() > 1) {
      throw new Json.Malformed("column " + Place.quote(column) + " does not have two values");
    }
    BinaryFeature trained =
        new BinaryFeature(column, zero, one, json.get("boolean").flag(), scale, List.of());
    return trained.plus(NewCategories.fromJson(trained, json));
  }
}
