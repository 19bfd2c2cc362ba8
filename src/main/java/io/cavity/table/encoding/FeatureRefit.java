package io.cavity.table.encoding;

import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.RowPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Fits features again to the rows that they encoded. */
public final class FeatureRefit {
  private final Inputs previous;
  private final double[][] old;
  private final List<Feature> features = new ArrayList<>();

  /** For each feature, what fills its numbers in all rows from an offset. */
  private final List<ObjIntConsumer<double[][]>> writers = new ArrayList<>();

  public FeatureRefit(Inputs previous, double[][] old) {
    this.previous = previous;
    this.old = old;
    ScaleRule rule = previous.scaleRule().orElse(ScaleRule.NONE);
    int offset = 0;
    for (Feature feature : previous.features()) {
      if (feature instanceof CategoryFeature category) {
        addCategories(category, offset, rule);
      } else if (feature instanceof BinaryFeature binary) {
        addTexts(binary, offset, CellRecovery.texts(binary, old, offset), binary.scale().rule());
      } else {
        addQuantities((QuantityFeature) feature, offset);
      }
      offset += feature.width();
    }
  }

  public Inputs inputs() {
    return new Inputs(List.copyOf(features), previous.constants(), previous.omitted());
  }

  public double[][] rows() {
    double[][] rows = new double[old.length][inputs().width()];
    int offset = 0;
    for (int i = 0; i < features.size(); i++) {
      writers.get(i).accept(rows, offset);
      offset += features.get(i).width();
    }
    return rows;
  }

  private void addQuantities(QuantityFeature feature, int from) {
    double[] values = CellRecovery.quantities(feature.scale(), old, from);
    if (Arrays.stream(values).allMatch(Double::isNaN)) {
      keep(feature, from);
      return;
    }
    Scale scale = Scale.fit(values, feature.scale().rule());
    features.add(feature.with(scale, feature.codes()));
    Column cells = column(feature, Cells.of(values));
    writers.add((rows, offset) -> scale.encode(values, cells, rows, offset, new CellTallies()));
  }

  private void addCategories(CategoryFeature feature, int from, ScaleRule rule) {
    String other = "other";
    while (feature.levels().stream().map(NumberText::key).anyMatch(other::equals)) {
      other += "'";
    }
    List<String> texts = CellRecovery.texts(feature, old, from, other);
    int pooled = Collections.frequency(texts, other);
    if (feature.pooled() == 0 || pooled == 0) {
      addTexts(feature, from, texts, rule);
    } else if (pooled == texts.size()) {
      keep(feature, from);
    } else {
      List<String> kept = new ArrayList<>(texts);
      kept.removeIf(other::equals);
      CategoryFeature rest =
          CategoryFeature.fit(column(feature, CellsBuilder.of(kept)), levels(feature, kept));
      add(
          new CategoryFeature(
              feature.column(), rest.levels(), rest.counts(), pooled, feature.spelling()),
          column(feature, CellsBuilder.of(texts)));
    }
  }

  private void addTexts(Categorical feature, int from, List<String> texts, ScaleRule rule) {
    DistinctValues levels = levels(feature, texts);
    if (levels.size() == 0) {
      keep(feature, from);
      return;
    }
    Column cells = column(feature, CellsBuilder.of(texts));
    add(
        BinaryFeature.fit(cells, levels, rule).orElseGet(() -> CategoryFeature.fit(cells, levels)),
        cells);
  }

  private void add(Feature feature, Column cells) {
    features.add(feature);
    writers.add((rows, offset) -> feature.encode(cells, rows, offset, new CellTallies()));
  }

  /** For a column of which the rows tell nothing. */
  private void keep(Feature feature, int from) {
    features.add(feature);
    writers.add(
        (rows, offset) -> {
          for (int row = 0; row < rows.length; row++) {
            System.arraycopy(old[row], from, rows[row], offset, feature.width());
          }
        });
  }

  /** Each text is a value already, and later cells are to be matched as before. */
  private static DistinctValues levels(Categorical feature, List<String> texts) {
    return DistinctValues.settled(
        DistinctValues.counts(texts.stream().filter(text -> !text.isEmpty())), feature.spelling());
  }

  private static Column column(Feature feature, Cells cells) {
    RowPlaces places = RowPlaces.inMemory("the model", cells.values().length);
    return new Column(feature.column(), Column.Naming.GIVEN, cells, places, Missing.USUAL, true);
  }
}
