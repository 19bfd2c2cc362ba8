package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A column of categories, as one 0 or 1 for each. A cell that fits none gets their shares of the
 * training rows, which is the mean of each of these numbers.
 *
 * @param levels the categories; the empty one, if training had missing cells, stands for those
 * @param counts how many training rows each level has; 0 for those at the end that were added later
 * @param pooled how many have a rarer value. If any do, one more number stands for all other values
 */
public record CategoryFeature(
    String column, List<String> levels, List<Integer> counts, int pooled, Spellings.Rule spelling)
    implements Categorical {

  /**
   * The mean of many rare categories is nearer to each of them than they are to each other, so a
   * row there would seem to be known very well. Such a column keeps a spare category for unseen
   * values.
   */
  static final String UNSEEN = "(unseen)";

  /** How the categories that were pooled are spelt. */
  public static final String RARE = "(a rare one)";

  private static final int MANY_LEVELS = 10;
  private static final int FEW_ROWS_EACH = 10;

  static CategoryFeature fit(Column cells, DistinctValues found) {
    List<String> levels = new ArrayList<>(found.commonest(MOST_LEVELS));
    List<Integer> counts = new ArrayList<>(levels.stream().map(found::count).toList());
    int pooled = found.total() - counts.stream().mapToInt(Integer::intValue).sum();
    if (found.total() < cells.size()) {
      levels.add("");
      counts.add(cells.size() - found.total());
    }
    if (pooled == 0
        && found.size() >= MANY_LEVELS
        && found.total() <= FEW_ROWS_EACH * found.size()
        && found.size() < MOST_LEVELS
        && found.count(UNSEEN) == 0) {
      levels.add(UNSEEN);
      counts.add(0);
    }
    return new CategoryFeature(
        cells.name(), List.copyOf(levels), List.copyOf(counts), pooled, found.rule());
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    Spellings spellings = new Spellings(levels, spelling, cells);
    int spare = levels.indexOf(UNSEEN);
    double total = rows();
    double[] filler = Vectors.of(width(), k -> spare < 0 ? count(k) / total : k == spare ? 1 : 0);
    int[] positions = spellings.positions(cells);
    for (int row = 0; row < rows.length; row++) {
      boolean missing = positions[row] < 0 && isMissing(cells, cells.cells().untrimmed(row));
      int position = missing ? spellings.position("") : positions[row];
      if (position >= 0 || (!missing && pooled > 0)) {
        rows[row][offset + (position < 0 ? levels.size() : position)] = 1;
        continue;
      }
      System.arraycopy(filler, 0, rows[row], offset, filler.length);
      if (missing) {
        tallies.missing(cells, row);
      } else {
        tallies.unseen(cells, row, spare >= 0 ? "a new one" : "the training average");
      }
    }
  }

  private boolean isMissing(Column cells, String text) {
    return cells.isMissingWord(text)
        || (spelling == Spellings.Rule.LOOSE && !cells.isText() && Missing.isMarker(text));
  }

  /** The same with names that a cell can be matched with, but that cannot be read. */
  CategoryFeature concealed() {
    return new CategoryFeature(
        column, levels.stream().map(Spellings::concealed).toList(), counts, pooled, spelling);
  }

  @Override
  public int room() {
    return pooled > 0 ? 0 : MOST_LEVELS - levels.size() + (levels.contains("") ? 1 : 0);
  }

  @Override
  public CategoryFeature plus(List<String> more) {
    List<Integer> allCounts =
        Stream.concat(counts.stream(), more.stream().map(level -> 0)).toList();
    return new CategoryFeature(column, Words.concat(levels, more), allCounts, pooled, spelling);
  }

  @Override
  public int width() {
    return levels.size() + (pooled > 0 ? 1 : 0);
  }

  @Override
  public boolean isConstant() {
    return width() == 1;
  }

  @Override
  public String spell(double[] numbers) {
    int level = Vectors.argMax(numbers);
    if (level == levels.size()) {
      return RARE;
    }
    return numbers[level] < 1 || levels.get(level).isEmpty() ? Words.MISSING : levels.get(level);
  }

  @Override
  public double mean(int number) {
    return count(number) / rows();
  }

  private int count(int number) {
    return number < levels.size() ? counts.get(number) : pooled;
  }

  @Override
  public double deviation(int number) {
    return Math.sqrt(mean(number) * (1 - mean(number)));
  }

  /** How many training rows it was learnt from. */
  public double rows() {
    return pooled + counts.stream().mapToDouble(Integer::intValue).sum();
  }

  @Override
  public Type type() {
    return Type.CATEGORY;
  }

  @Override
  public String description() {
    List<String> shown = new ArrayList<>(levels);
    shown.remove(UNSEEN);
    shown.replaceAll(level -> level.isEmpty() ? Words.MISSING : level);
    return shown.size()
        + (shown.size() == 1 ? " category: " : " categories: ")
        + Words.list(shown)
        + (pooled > 0 ? "; the rest, in " + Words.count(pooled, "row") + ", pooled" : "");
  }

  @Override
  public Json toJson() {
    int trained = counts.contains(0) ? counts.indexOf(0) : counts.size();
    Json.Fields json = jsonOfType("category").put("levels", levels.subList(0, trained));
    json.put("counts", Json.of(counts.subList(0, trained), count -> new Json.Numeral(count)));
    if (trained < levels.size()) {
      json.put("added", levels.subList(trained, levels.size()));
    }
    json.put("spelling", spelling.toString());
    return pooled == 0 ? json : json.put("pooled", pooled);
  }

  static Feature fromJson(String column, Json json) {
    List<String> levels = json.get("levels").items(Json::text);
    List<Integer> counts = json.get("counts").items(Json::integer);
    int pooled = json.find("pooled").map(Json::integer).orElse(0);
    Spellings.Rule spelling =
        Spellings.Rule.fromJson(
            json, json.find("exact").isPresent() ? Spellings.Rule.EXACT : Spellings.Rule.LOOSE);
    boolean areDistinct = !levels.isEmpty() && Set.copyOf(levels).size() == levels.size();
    Json.Malformed.unless(
        areDistinct && pooled >= 0 && counts.size() == levels.size() && Collections.min(counts) > 0,
        "the categories of column " + Place.quote(column) + " do not fit their counts");
    return new CategoryFeature(column, levels, counts, pooled, spelling).plusSaved(json);
  }
}
