package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.Feature;
import io.cavity.table.cell.Column;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A feature that can encode its column, and write itself into a model file. */
public sealed interface FittedFeature extends Feature permits ScaledFeature, CategoryFeature {
  /** Fills {@link #width} numbers of each row, starting at {@code offset}. They are zero before. */
  void encode(Column cells, double[][] rows, int offset, CellTallies tallies);

  @Override
  Type type();

  @Override
  default String kind() {
    return type().name().toLowerCase(Locale.ROOT);
  }

  /** Whether every training row has the same encoding. */
  boolean isConstant();

  default ScaleRule rule() {
    return ScaleRule.NONE;
  }

  /** Of training cells that are numbers or dates: their values, with NaN for a missing one. */
  default Optional<double[]> quantities(Column cells) {
    return Optional.empty();
  }

  /** Equal for two texts of one category, among the cells of a column. */
  default UnaryOperator<String> keyAmong(Column cells) {
    List<String> texts =
        cells.texts().distinct().filter(text -> !cells.isMissingWord(text)).toList();
    return NewCategories.spelling(this).keyAmong(texts);
  }

  /** Counts the training cells that have to be filled in. */
  default void countGaps(Column cells, CellTallies tallies) {}

  /** The quantity that its first number stands for. */
  default double quantity(double encoded) {
    return encoded;
  }

  /** The cell that these numbers of its own stand for, as a person would write it. */
  String spell(double[] numbers);

  /** Whether its first number is a quantity, along which rows lie in order. */
  default boolean isQuantity() {
    return type() == Type.NUMBER || type() == Type.DATE;
  }

  /** The mean of one of its numbers over the training rows; NaN where that is not kept. */
  double mean(int number);

  /** The deviation of the same. */
  double deviation(int number);

  /** What {@link #fromJson} reads. */
  Json toJson();

  default Json.Fields jsonOfType(String type) {
    return Json.object().put("column", column()).put("type", type);
  }

  static FittedFeature fromJson(Json json) {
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
