package io.cavity.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Fits features again to the rows that they encoded. */
final class Relearning {
  private final double[][] old;
  private final List<FittedFeature> features = new ArrayList<>();

  /** For each feature, what fills its numbers in all rows from an offset. */
  private final List<ObjIntConsumer<double[][]>> writers = new ArrayList<>();

  Relearning(List<FittedFeature> previous, double[][] old) {
    this.old = old;
    boolean standardised =
        previous.stream()
            .anyMatch(
                feature ->
                    !(feature instanceof DateFeature)
                        && feature instanceof ScaledFeature scaled
                        && scaled.scale().standardised());
    int offset = 0;
    for (FittedFeature feature : previous) {
      if (feature instanceof CategoryFeature category) {
        addCategories(category, offset, standardised ? Scaling.STANDARD : Scaling.NONE);
      } else if (feature instanceof BinaryFeature binary) {
        addTexts(binary, offset, Decoding.texts(binary, old, offset), scaling(binary));
      } else {
        addQuantities((ScaledFeature) feature, offset);
      }
      offset += feature.width();
    }
  }

  List<FittedFeature> features() {
    return features;
  }

  double[][] rows() {
    double[][] rows = new double[old.length][features.stream().mapToInt(Feature::width).sum()];
    int offset = 0;
    for (int i = 0; i < features.size(); i++) {
      writers.get(i).accept(rows, offset);
      offset += features.get(i).width();
    }
    return rows;
  }

  private static Scaling scaling(ScaledFeature feature) {
    return feature.scale().standardised() ? Scaling.STANDARD : Scaling.NONE;
  }

  private void addQuantities(ScaledFeature feature, int from) {
    double[] values = Decoding.quantities(feature.scale(), old, from);
    if (Arrays.stream(values).allMatch(Double::isNaN)) {
      keep(feature, from);
      return;
    }
    Scale scale = Scale.fit(values, scaling(feature));
    features.add(
        feature instanceof DateFeature date
            ? new DateFeature(date.column(), scale, date.order())
            : new NumberFeature(feature.column(), scale, ((NumberFeature) feature).unit()));
    writers.add(
        (rows, offset) -> {
          for (int row = 0; row < rows.length; row++) {
            boolean missing = Double.isNaN(values[row]);
            rows[row][offset] = scale.apply(missing ? scale.mean() : values[row]);
            if (missing && scale.marksMissing()) {
              rows[row][offset + 1] = 1;
            }
          }
        });
  }

  private void addCategories(CategoryFeature feature, int from, Scaling scaling) {
    String other = "other";
    while (CategoryFeature.positions(feature.levels()).containsKey(other)) {
      other += "'";
    }
    List<String> texts = Decoding.texts(feature, old, from, other);
    int pooled = Collections.frequency(texts, other);
    if (feature.pooled() == 0 || pooled == 0) {
      addTexts(feature, from, texts, scaling);
    } else if (pooled == texts.size()) {
      keep(feature, from);
    } else {
      List<String> kept = new ArrayList<>(texts);
      kept.removeIf(other::equals);
      CategoryFeature rest = CategoryFeature.fit(column(feature, kept), levels(kept));
      add(
          new CategoryFeature(feature.column(), rest.levels(), rest.counts(), pooled),
          column(feature, texts));
    }
  }

  private void addTexts(FittedFeature feature, int from, List<String> texts, Scaling scaling) {
    Levels levels = levels(texts);
    if (levels.size() == 0) {
      keep(feature, from);
      return;
    }
    Column cells = column(feature, texts);
    add(
        BinaryFeature.fit(cells, levels.names(), scaling)
            .orElseGet(() -> CategoryFeature.fit(cells, levels)),
        cells);
  }

  private void add(FittedFeature feature, Column cells) {
    features.add(feature);
    writers.add((rows, offset) -> feature.encode(cells, rows, offset, new Notices()));
  }

  /** For a column of which the rows tell nothing. */
  private void keep(FittedFeature feature, int from) {
    features.add(feature);
    writers.add(
        (rows, offset) -> {
          for (int row = 0; row < rows.length; row++) {
            System.arraycopy(old[row], from, rows[row], offset, feature.width());
          }
        });
  }

  private static Levels levels(List<String> texts) {
    Levels levels = new Levels(false);
    texts.stream().filter(text -> !text.isEmpty()).forEach(text -> levels.add(text, 1));
    return levels;
  }

  private static Column column(Feature feature, List<String> texts) {
    Origin origin = Origin.inMemory("the model", texts.size());
    return new Column(
        feature.column(), Column.Naming.GIVEN, CellsBuilder.of(texts), origin, Missing.USUAL, true);
  }
}
