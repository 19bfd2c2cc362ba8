package io.cavity.table.encoding;

import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.RowPlaces;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;

/** Fits features again to the rows that they encoded, from which it reads the cells back. */
public final class FeatureRefit {
  private static final int MOST_DECIMALS = 12;

  /** The error that encoding and decoding may leave, relative to a column's greatest value. */
  private static final double ROUNDING = 1e-13;

  private final Inputs previous;
  private final double[][] old;
  private final List<Feature> features = new ArrayList<>();

  /** For each feature, what fills its numbers in all rows from an offset. */
  private final List<ObjIntConsumer<double[][]>> writers = new ArrayList<>();

  public FeatureRefit(Inputs previous, double[][] old) {
    this.previous = previous;
    this.old = old;
    int from = 0;
    for (Feature feature : previous.features()) {
      if (feature instanceof CategoryFeature category) {
        addCategories(category, from);
      } else if (feature instanceof BinaryFeature binary) {
        addTexts(binary, from, texts(binary, from), binary.scale().rule());
      } else if (feature instanceof TextFeature) {
        keep(feature, from);
      } else {
        addQuantities((QuantityFeature) feature, from);
      }
      from += feature.width();
    }
  }

  public Inputs inputs() {
    return new Inputs(List.copyOf(features), previous.constants(), previous.omitted());
  }

  public double[][] rows() {
    double[][] rows = new double[old.length][inputs().width()];
    for (int i = 0, offset = 0; i < features.size(); offset += features.get(i++).width()) {
      writers.get(i).accept(rows, offset);
    }
    return previous.texts().isEmpty()
        ? rows
        : Vectors.rows(rows.length, i -> previous.withTokens(rows[i], old[i]));
  }

  private void addQuantities(QuantityFeature feature, int from) {
    double[] values = quantities(feature.scale(), old, from);
    if (Arrays.stream(values).allMatch(Double::isNaN)) {
      keep(feature, from);
      return;
    }
    Scale scale = Scale.fit(values, feature.scale().rule());
    features.add(feature.with(scale, feature.codes()));
    Column cells = column(feature, Cells.of(values));
    writers.add((rows, offset) -> scale.encode(values, cells, rows, offset, new CellTallies()));
  }

  private void addCategories(CategoryFeature feature, int from) {
    String other = "other";
    while (feature.levels().stream().map(NumberText::key).anyMatch(other::equals)) {
      other += "'";
    }
    List<String> texts = texts(feature, from, other);
    List<String> kept = new ArrayList<>(texts);
    kept.removeIf(other::equals);
    int pooled = texts.size() - kept.size();
    if (pooled == 0) {
      addTexts(feature, from, texts, previous.scaleRule().orElse(ScaleRule.NONE));
    } else if (kept.isEmpty()) {
      keep(feature, from);
    } else {
      CategoryFeature rest =
          CategoryFeature.fit(column(feature, CellsBuilder.of(kept)), levels(feature, kept));
      add(
          new CategoryFeature(rest.column(), rest.levels(), rest.counts(), pooled, rest.spelling()),
          column(feature, CellsBuilder.of(texts)));
    }
  }

  private void addTexts(Categorical feature, int from, List<String> texts, ScaleRule rule) {
    DistinctValues levels = levels(feature, texts);
    Column cells = column(feature, CellsBuilder.of(texts));
    if (levels.size() == 0) {
      keep(feature, from);
    } else {
      Optional<Feature> binary = BinaryFeature.fit(cells, levels, rule);
      add(binary.orElseGet(() -> CategoryFeature.fit(cells, levels)), cells);
    }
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
    Map<String, Integer> counts =
        DistinctValues.counts(texts.stream().filter(text -> !text.isEmpty()));
    return new DistinctValues(counts, feature.spelling(), UnaryOperator.identity());
  }

  private static Column column(Feature feature, Cells cells) {
    RowPlaces places = RowPlaces.inMemory("the model", cells.values().length);
    return new Column(feature.column(), Column.Naming.GIVEN, cells, places, Missing.USUAL, true);
  }

  /** Blank where a cell was filled in. */
  private List<String> texts(BinaryFeature feature, int from) {
    double filler = feature.mean(0);
    List<String> texts = new ArrayList<>();
    for (double[] row : old) {
      double[] own = Arrays.copyOfRange(row, from, from + feature.width());
      String text = feature.spellAsNearest(own, own[0] == filler);
      texts.add(text.equals(Words.MISSING) ? "" : text);
    }
    return texts;
  }

  /** Blank where a cell was filled in, and {@code pooled} where it was pooled. */
  private List<String> texts(CategoryFeature feature, int from, String pooled) {
    List<String> names = new ArrayList<>(Words.concat(feature.levels(), List.of(pooled)));
    names.replaceAll(name -> name.equals(CategoryFeature.UNSEEN) ? "" : name);
    return Arrays.stream(old)
        .map(row -> Categorical.marked(row, from, feature.width()))
        .map(level -> level < 0 ? "" : names.get(level))
        .toList();
  }

  /** NaN where a cell was filled in. */
  private static double[] quantities(Scale scale, double[][] rows, int offset) {
    double[] values = new double[rows.length];
    double filler = scale.apply(scale.centre());
    for (int row = 0; row < rows.length; row++) {
      boolean filled =
          scale.marksMissing() ? rows[row][offset + 1] == 1 : rows[row][offset] == filler;
      values[row] = filled ? Double.NaN : scale.restore(rows[row][offset]);
    }
    boolean isValue =
        scale.deviation() == 0
            || scale.rule() == ScaleRule.MEDIAN
            || scale.centre() != scale.mean()
            || couldBeAmong(scale.centre(), values);
    if (!scale.marksMissing() && isValue) {
      Arrays.setAll(values, row -> Double.isNaN(values[row]) ? scale.centre() : values[row]);
    }
    return values;
  }

  /** Whether the mean needs no more decimals than the values do. */
  private static boolean couldBeAmong(double mean, double[] withGaps) {
    double[] values = Arrays.stream(withGaps).filter(value -> !Double.isNaN(value)).toArray();
    double error = ROUNDING * Math.max(Math.abs(mean), Vectors.maxAbs(values));
    int decimals = 0;
    for (double value : values) {
      while (!fits(value, decimals, error)) {
        if (++decimals > MOST_DECIMALS || error * Math.pow(10, decimals) > 0.01) {
          return false;
        }
      }
    }
    return fits(mean, decimals, error);
  }

  private static boolean fits(double value, int decimals, double error) {
    double power = Math.pow(10, decimals);
    return Math.abs(value * power - Math.rint(value * power)) <= error * power;
  }
}
