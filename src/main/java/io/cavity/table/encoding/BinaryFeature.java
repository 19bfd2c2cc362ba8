package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * A column with two values, as one number that is 0 or 1 before it is scaled.
 *
 * @param isBoolean whether the values are false and true, so that any spelling of those will do
 * @param added values that came after training. Each has a 0 or 1 at the end, and the mean in the
 *     first number
 */
record BinaryFeature(
    String column,
    String zero,
    String one,
    boolean isBoolean,
    Spellings.Rule spelling,
    Scale scale,
    List<String> added)
    implements ScaledFeature, Categorical {

  /** The feature of a column with two levels, or with any spellings of false and true. */
  static Optional<Feature> fit(Column cells, DistinctValues levels, ScaleRule rule) {
    List<String> names = levels.names();
    boolean isBoolean =
        (names.size() == 2 || !levels.rule().isStrict())
            && SureKey.areTruthValues(
                names.stream().map(SureKey::truthKey).collect(Collectors.toSet()));
    if (!isBoolean && names.size() != 2) {
      return Optional.empty();
    }
    String zero = isBoolean ? first(names, SureKey.FALSE) : names.get(0);
    String one = isBoolean ? first(names, SureKey.TRUE) : names.get(1);
    Function<Scale, BinaryFeature> scaled =
        scale ->
            new BinaryFeature(cells.name(), zero, one, isBoolean, levels.rule(), scale, List.of());
    double[] values = scaled.apply(Scale.STEP).values(cells, new CellTallies());
    return Optional.of(scaled.apply(Scale.fit(values, rule)));
  }

  private static String first(List<String> names, Set<String> kind) {
    return names.stream()
        .filter(name -> kind.contains(SureKey.truthKey(name)))
        .findFirst()
        .orElseThrow();
  }

  /** For a column that had one value, and now has another. Its earlier rows stay at 0. */
  static BinaryFeature varying(
      String column, String constant, String other, Spellings.Rule spelling, ScaleRule rule) {
    boolean isBoolean =
        SureKey.FALSE.contains(SureKey.truthKey(constant))
            && SureKey.TRUE.contains(SureKey.truthKey(other));
    Scale scale = new Scale(0.5, 0, 0.5, rule, false);
    return new BinaryFeature(column, constant, other, isBoolean, spelling, scale, List.of());
  }

  /** The two values, and then those that were added. */
  @Override
  public List<String> levels() {
    return Words.concat(List.of(zero, one), added);
  }

  @Override
  public int room() {
    return MOST_LEVELS - levels().size();
  }

  @Override
  public IntPredicate synonymsIn(Column cells) {
    int[] positions = isBoolean ? positions(cells) : new int[0];
    return row -> isBoolean && positions[row] >= 0;
  }

  @Override
  public BinaryFeature plus(List<String> more) {
    return new BinaryFeature(
        column, zero, one, isBoolean, spelling, scale, Words.concat(added, more));
  }

  @Override
  public int width() {
    return scale.width() + added.size();
  }

  /** Each cell's position among the {@link #levels}, or −1. */
  int[] positions(Column cells) {
    Spellings spellings = new Spellings(levels(), spelling, cells);
    boolean takesSynonyms = isBoolean && !spellings.rule().isStrict();
    Map<String, Integer> known = new HashMap<>();
    Function<String, Integer> find =
        text -> {
          if (cells.missing().isDeclared(text)) {
            return -1;
          }
          String truth = takesSynonyms ? SureKey.truthKey(text) : "";
          int synonym = SureKey.TRUE.contains(truth) ? 1 : SureKey.FALSE.contains(truth) ? 0 : -1;
          return Objects.requireNonNullElse(spellings.position(text), synonym);
        };
    return cells.written().mapToInt(text -> known.computeIfAbsent(text, find)).toArray();
  }

  @Override
  public double[] values(Column cells, CellTallies tallies) {
    return Arrays.stream(positions(cells)).mapToDouble(k -> k < 0 ? Double.NaN : k).toArray();
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    int[] positions = positions(cells);
    double[] values = new double[positions.length];
    for (int row = 0; row < values.length; row++) {
      int position = positions[row];
      values[row] = position == 0 || position == 1 ? position : scale.mean();
      if (position > 1) {
        rows[row][offset + scale.width() + position - 2] = 1;
      } else if (position < 0 && cells.missing().amongNumbers(cells.text(row))) {
        values[row] = Double.NaN;
      } else if (position < 0) {
        tallies.unseen(cells, row, "the training average");
      }
    }
    scale.encode(values, cells, rows, offset, tallies);
  }

  @Override
  public String spell(double[] numbers) {
    double value = scale.restore(numbers[0]);
    return spellAsNearest(numbers, Math.abs(value - Math.rint(value)) > 1e-9);
  }

  /** The same, where the caller knows whether the first number was filled in. */
  String spellAsNearest(double[] numbers, boolean isFilledIn) {
    int later = Categorical.marked(numbers, scale.width(), added.size());
    if (later >= 0) {
      return added.get(later);
    }
    boolean isMissing = isFilledIn || scale.marksAsMissing(numbers);
    return isMissing ? Words.MISSING : scale.restore(numbers[0]) < 0.5 ? zero : one;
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
    Json.Fields json = jsonOfType("binary").put("zero", zero).put("one", one);
    scale.addTo(json.put("boolean", isBoolean).put("spelling", spelling.toString()));
    return added.isEmpty() ? json : json.put("added", added);
  }

  static Feature fromJson(String column, Json json) {
    String zero = json.get("zero").text();
    String one = json.get("one").text();
    Scale scale = Scale.fromJson(json);
    Json.Malformed.unless(
        !zero.equals(one) && scale.mean() >= 0 && scale.mean() <= 1,
        "column " + Place.quote(column) + " does not have two values");
    Spellings.Rule spelling = Spellings.Rule.fromJson(json, Spellings.Rule.LOOSE);
    boolean isBoolean = json.get("boolean").flag();
    return new BinaryFeature(column, zero, one, isBoolean, spelling, scale, List.of())
        .plusSaved(json);
  }
}
