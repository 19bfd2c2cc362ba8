package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How the columns that have no role become a row of numbers. Nothing in it is ever changed.
 *
 * @param features in the order of their numbers
 * @param constants of the columns that are omitted as constant, so that they can become inputs
 * @param omitted the columns that give no numbers, in the order in which they were found
 */
public record Inputs(
    List<Feature> features, List<Feature> constants, Map<String, Omission> omitted) {
  public int width() {
    return features.stream().mapToInt(Feature::width).sum();
  }

  public double[][] encode(Function<String, Column> cells, int rowCount, CellTallies tallies) {
    double[][] rows = new double[rowCount][width()];
    int offset = 0;
    for (Feature feature : features) {
      feature.encode(cells.apply(feature.column()), rows, offset, tallies);
      offset += feature.width();
    }
    return rows;
  }

  /** One of its rows, with zeros wherever inputs that have grown from it have more numbers. */
  public double[] widen(double[] row, Inputs grown) {
    requireWidth(row);
    if (grown.width() == row.length) {
      return row;
    }
    double[] wide = new double[grown.width()];
    for (int i = 0, from = 0, to = 0; i < features.size(); i++) {
      System.arraycopy(row, from, wide, to, features.get(i).width());
      from += features.get(i).width();
      to += grown.features.get(i).width();
    }
    return wide;
  }

  public void requireWidth(double[] row) {
    if (row.length != width()) {
      throw new IllegalArgumentException(
          "An encoded row has " + Words.count(row.length, "number") + ", not " + width() + ".");
    }
  }

  /** The first omitted column that names the rows. */
  public Optional<String> detectedId() {
    return omitted.keySet().stream()
        .filter(name -> omitted.getOrDefault(name, Omission.EMPTY).namesRows())
        .findFirst();
  }

  /** That by which they were fitted, if any shows it. Dates are standardised under every rule. */
  Optional<ScaleRule> scaleRule() {
    return features.stream()
        .filter(feature -> feature instanceof ScaledFeature && !(feature instanceof DateFeature))
        .map(feature -> ((ScaledFeature) feature).scale().rule())
        .findFirst();
  }

  public Json.Fields addTo(Json.Fields json) {
    return json.put("features", Json.of(features, Feature::toJson))
        .put("constants", Json.of(constants, Feature::toJson));
  }

  public static Inputs fromJson(Json json, Map<String, Omission> omitted) {
    List<Feature> constants =
        json.find("constants").map(all -> all.items(Inputs::feature)).orElse(List.of());
    Json.Malformed.unless(
        constants.stream().noneMatch(BinaryFeature.class::isInstance), "a constant has two values");
    return new Inputs(json.get("features").items(Inputs::feature), constants, omitted);
  }

  private static Feature feature(Json json) {
    String column = json.get("column").text();
    String type = json.get("type").text();
    return switch (type) {
      case "number" -> NumberFeature.fromJson(column, json);
      case "date" -> DateFeature.fromJson(column, json);
      case "binary" -> BinaryFeature.fromJson(column, json);
      case "category" -> CategoryFeature.fromJson(column, json);
      default -> throw new Json.Malformed("a column has the unknown type " + Place.quote(type));
    };
  }
}
