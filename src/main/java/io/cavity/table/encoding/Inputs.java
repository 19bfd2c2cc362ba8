package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import io.cavity.text.Tokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How the columns that have no role become a row of numbers. Nothing in it is ever changed.
 *
 * @param features in the order of their numbers
 * @param constants of the columns that are omitted as constant, so that they can become inputs
 * @param omitted the columns that give no numbers, in the order in which they were found
 */
public record Inputs(
    List<Feature> features, List<Feature> constants, Map<String, Omission> omitted) {
  /** Chosen from the labelled rows of the columns that have no other role. */
  public static Inputs among(
      List<Column> columns, Place source, ColumnChoice.Rules rules, Consumer<Notice> warnings) {
    List<Feature> features = new ArrayList<>();
    Map<String, Omission> omitted = new LinkedHashMap<>();
    for (int c = 0; c < columns.size(); c++) {
      String name = columns.get(c).name();
      ColumnChoice choice = new ColumnChoice(columns.get(c), c, columns.size(), rules, warnings);
      choice.feature.ifPresentOrElse(features::add, () -> omitted.put(name, choice.cause));
    }
    if (features.isEmpty()) {
      List<String> reasons = new ArrayList<>();
      omitted.forEach((name, why) -> reasons.add(name + " (" + why + ")"));
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no usable input column beside the label%s. Check {label}, {ignore}, {categorical}, {numeric} and {delimiter}.",
          source,
          reasons.isEmpty() ? "" : "; left out: " + Words.list(reasons));
    }
    if (features.stream().filter(TextFeature.class::isInstance).count() > Tokens.MOST_TEXTS) {
      throw new InputException(
          Code.PAST_LIMIT,
          "%s has more than %s columns of text. Leave some out with {ignore}.",
          source,
          Tokens.MOST_TEXTS);
    }
    List<Feature> constants = new ArrayList<>();
    if (features.stream().allMatch(Feature::isConstant)) {
      String template = "%s: every input column is constant, so nothing tells the classes apart.";
      warnings.accept(Notice.of(Code.CONSTANT_INPUTS, template, source));
    } else if (rules.scale() != ScaleRule.NONE) { // unscaled, a constant may be a bias input
      for (Feature constant : features.stream().filter(Feature::isConstant).toList()) {
        constants.add(constant instanceof CategoryFeature word ? word.concealed() : constant);
        omitted.put(constant.column(), Omission.CONSTANT);
      }
      features.removeIf(Feature::isConstant);
    }
    for (Omission why : List.of(Omission.EMPTY, Omission.CONSTANT)) {
      List<String> names =
          omitted.keySet().stream().filter(name -> omitted.get(name) == why).toList();
      if (!names.isEmpty()) {
        String count = Words.count(names.size(), why + " column");
        warnings.accept(
            Notice.of(
                Code.COLUMN_LEFT_OUT, "%s: left out %s: %s", source, count, Words.list(names)));
      }
    }
    return new Inputs(List.copyOf(features), constants, omitted);
  }

  /** With one more column that gives no numbers. */
  public Inputs omitting(String column, Omission why) {
    Map<String, Omission> more = new LinkedHashMap<>(omitted);
    more.put(column, why);
    return new Inputs(features, constants, more);
  }

  public int width() {
    return features.stream().mapToInt(Feature::width).sum();
  }

  public double[][] encode(Function<String, Column> cells, int rowCount, CellTallies tallies) {
    double[][] rows = new double[rowCount][width()];
    int offset = 0;
    for (Feature feature : features) {
      feature.encode(cells.apply(feature.column()), rows, offset, tallies);
      tallies.ended(feature.column());
      offset += feature.width();
    }
    List<TextFeature> texts = textFeatures().toList();
    for (int text = 0; text < texts.size(); text++) {
      Column column = cells.apply(texts.get(text).column());
      for (int row = 0; row < rowCount; row++) {
        rows[row] = Vectors.join(rows[row], Tokens.of(texts.get(text).read(column, row), text));
      }
    }
    return rows;
  }

  /** The columns of text, in the order of their {@link Tokens}. */
  public List<String> texts() {
    return textFeatures().map(Feature::column).toList();
  }

  private Stream<TextFeature> textFeatures() {
    return features.stream().filter(TextFeature.class::isInstance).map(TextFeature.class::cast);
  }

  /** Warnings about the training cells that have to be filled in. Among categories, none has. */
  public List<Notice> gaps(Function<String, Column> cells, int rowCount) {
    CellTallies tallies = new CellTallies();
    double[][] unread = new double[rowCount][];
    Arrays.fill(unread, new double[width()]);
    features.stream()
        .filter(feature -> feature instanceof ScaledFeature || feature instanceof TextFeature)
        .forEach(feature -> feature.encode(cells.apply(feature.column()), unread, 0, tallies));
    return tallies.all();
  }

  /** One of its rows, with zeros wherever inputs that have grown from it have more numbers. */
  public double[] widen(double[] row, Inputs grown) {
    requireWidth(row);
    if (grown.width() == width()) {
      return row;
    }
    double[] wide = new double[grown.width()];
    for (int i = 0, from = 0, to = 0; i < features.size(); i++) {
      System.arraycopy(row, from, wide, to, features.get(i).width());
      from += features.get(i).width();
      to += grown.features.get(i).width();
    }
    return withTokens(wide, row);
  }

  /** Some numbers, followed by the tokens of one of its rows. */
  double[] withTokens(double[] numbers, double[] row) {
    return Vectors.join(numbers, Arrays.copyOfRange(row, width(), row.length));
  }

  public void requireWidth(double[] row) {
    if (!Tokens.fit(row, width(), texts().size())) {
      throw new IllegalArgumentException(
          "An encoded row has " + Words.count(row.length, "number") + ", not " + width() + ".");
    }
  }

  /** The first omitted column that names the rows, or else the first text that does. */
  public Optional<String> detectedId() {
    return omitted.keySet().stream()
        .filter(name -> omitted.getOrDefault(name, Omission.EMPTY).namesRows())
        .findFirst()
        .or(() -> textFeatures().filter(TextFeature::namesRows).map(Feature::column).findFirst());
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
      case "text" -> TextFeature.fromJson(column, json);
      case "binary" -> BinaryFeature.fromJson(column, json);
      case "category" -> CategoryFeature.fromJson(column, json);
      default -> throw new Json.Malformed("a column has the unknown type " + Place.quote(type));
    };
  }
}
