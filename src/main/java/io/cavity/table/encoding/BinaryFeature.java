package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * A column with two values, as one number that is 0 or 1 before it is scaled.
 *
 * @param levels the two values, and then those that came after training. Each of those has a 0 or 1
 *     at the end, and the mean in the first number
 * @param isBoolean whether the two are false and true, so that any spelling of those will do
 */
record BinaryFeature(
    String column, List<String> levels, boolean isBoolean, Spellings.Rule spelling, Scale scale)
    implements ScaledFeature, Categorical {

  /** The feature of a column with two levels, or with any spellings of false and true. */
  static Optional<Feature> fit(Column cells, DistinctValues levels, ScaleRule rule) {
    List<String> names = levels.names();
    boolean isBoolean =
        (names.size() == 2 || !levels.rule().isStrict()) && SureKey.areTruthValues(names);
    if (!isBoolean && names.size() != 2) {
      return Optional.empty();
    }
    List<String> two = isBoolean ? List.of(first(names, 0), first(names, 1)) : names;
    int[] positions = positions(cells, new Spellings(two, levels.rule(), cells), isBoolean);
    double[] values =
        Vectors.of(positions.length, row -> positions[row] < 0 ? Double.NaN : positions[row]);
    return Optional.of(
        new BinaryFeature(cells.name(), two, isBoolean, levels.rule(), Scale.fit(values, rule)));
  }

  private static String first(List<String> names, int truth) {
    return names.stream().filter(name -> SureKey.truth(name) == truth).findFirst().orElseThrow();
  }

  /** For a column that had one value, and now has another. Its earlier rows stay at 0. */
  static BinaryFeature varying(
      String column, String constant, String other, Spellings.Rule spelling, ScaleRule rule) {
    boolean isBoolean = SureKey.truth(constant) == 0 && SureKey.truth(other) == 1;
    Scale scale = new Scale(0.5, 0, 0.5, rule, false);
    return new BinaryFeature(column, List.of(constant, other), isBoolean, spelling, scale);
  }

  private List<String> added() {
    return levels.subList(2, levels.size());
  }

  @Override
  public int room() {
    return MOST_LEVELS - levels.size();
  }

  @Override
  public IntPredicate synonymsIn(Column cells) {
    int[] positions = isBoolean ? positions(cells) : new int[0];
    return row -> isBoolean && positions[row] >= 0;
  }

  @Override
  public BinaryFeature plus(List<String> more) {
    return new BinaryFeature(column, Words.concat(levels, more), isBoolean, spelling, scale);
  }

  @Override
  public int width() {
    return scale.width() + added().size();
  }

  /** Each cell's position among the {@link #levels}, or −1. */
  private int[] positions(Column cells) {
    return positions(cells, new Spellings(levels, spelling, cells), isBoolean);
  }

  private static int[] positions(Column cells, Spellings spellings, boolean isBoolean) {
    return isBoolean && !spellings.rule().isStrict()
        ? spellings.positions(cells, SureKey::truth)
        : spellings.positions(cells);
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
    int later = Categorical.marked(numbers, scale.width(), added().size());
    boolean isMissing = later < 0 && (isFilledIn || scale.marksAsMissing(numbers));
    int level = later >= 0 ? 2 + later : scale.restore(numbers[0]) < 0.5 ? 0 : 1;
    return isMissing ? Words.MISSING : levels.get(level);
  }

  @Override
  public Type type() {
    return isBoolean ? Type.BOOLEAN : Type.CATEGORY;
  }

  @Override
  public String description() {
    return (isBoolean ? "" : "2 categories: ")
        + Words.list(levels.subList(0, 2))
        + " ("
        + Words.rounded(100 * scale.mean())
        + "%)"
        + scale.remarks()
        + (added().isEmpty() ? "" : "; added later: " + Words.list(added()));
  }

  @Override
  public Json toJson() {
    Json.Fields json = jsonOfType("binary").put("zero", levels.get(0)).put("one", levels.get(1));
    scale.addTo(json.put("boolean", isBoolean).put("spelling", spelling.toString()));
    return added().isEmpty() ? json : json.put("added", added());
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
    return new BinaryFeature(column, List.of(zero, one), isBoolean, spelling, scale)
        .plusSaved(json);
  }
}
