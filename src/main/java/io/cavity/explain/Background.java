package io.cavity.explain;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.fit.Model;
import io.cavity.inference.GaussianProcess;
import io.cavity.kernel.MixedRows;
import io.cavity.linalg.Lazy;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.CategoryFeature;
import io.cavity.table.encoding.Feature;
import io.cavity.targets.Answers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The typical rows that explanations are measured against: the model's sample of its training rows,
 * with its predictions for them.
 */
final class Background {
  /** How many deviations of a number count, so that wild values do not choose the rows. */
  private static final double CLIP = 3;

  private static final int DRAWS = 500;

  private final List<Feature> features;
  private final GaussianProcess process;
  private final Columns layout;
  private final int[] starts;
  private final double[][] rows;
  private final Answers answers;

  /** For each of the subject's scores, that of each row. */
  private final double[][] scores;

  Background(Subject subject) {
    Model model = subject.model();
    features = model.encoding().features();
    process = model.posterior().process();
    layout = model.columns();
    starts = layout.starts();
    rows = model.familiarity().typical().sample();
    if (rows.length == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS, "The model has learnt no row, so there is nothing to explain.");
    }
    answers = model.predictEncoded(rows);
    scores =
        Vectors.rows(
            subject.scores(), k -> Vectors.of(rows.length, i -> subject.score(answers, i, k)));
  }

  Answers answers() {
    return answers;
  }

  int size() {
    return rows.length;
  }

  int columns() {
    return starts.length;
  }

  /**
   * Up to so many rows. Of many random choices, it is the one whose means, of the numbers and of
   * the scores, are closest to those of all rows, so that a few stand for the rest without bias and
   * better than chance would have it.
   */
  double[][] few(int count) {
    if (count >= rows.length) {
      return rows;
    }
    int width = layout.width();

    double[][] traits = new double[rows.length][width + scores.length];
    for (int t = 0; t < width + scores.length; t++) {
      int trait = t;
      double[] values =
          Vectors.of(rows.length, i -> trait < width ? rows[i][trait] : scores[trait - width][i]);
      double mean = Vectors.mean(values);
      double deviation = Math.sqrt(Vectors.variance(values));
      // The scores count as much as all the numbers together.
      double say = trait < width ? 1 : Math.sqrt((double) width / scores.length);
      double[] marks =
          Vectors.of(
              rows.length,
              i ->
                  deviation > 0
                      ? say * Vectors.clamp((values[i] - mean) / deviation, -CLIP, CLIP)
                      : 0);
      double centre = Vectors.mean(marks);
      IntStream.range(0, rows.length).forEach(i -> traits[i][trait] = marks[i] - centre);
    }

    Random random = new Random(0);
    List<Integer> order = new ArrayList<>(IntStream.range(0, rows.length).boxed().toList());
    List<Integer> best = List.of();
    double least = Double.POSITIVE_INFINITY;
    for (int draw = 0; draw < DRAWS; draw++) {
      Collections.shuffle(order, random);
      double[] sum = new double[width + scores.length];
      order.subList(0, count).forEach(i -> Vectors.add(sum, 1, traits[i], 0, sum.length));
      if (Vectors.dot(sum, sum) < least) {
        least = Vectors.dot(sum, sum);
        best = List.copyOf(order.subList(0, count));
      }
    }
    return best.stream().map(i -> rows[i]).toArray(double[][]::new);
  }

  /** A column's numbers in a row. */
  double[] cell(double[] row, int column) {
    return Arrays.copyOfRange(row, starts[column], starts[column] + features.get(column).width());
  }

  MixedRows mixing(double[][] some) {
    return new MixedRows(process.algebra(), process.covariance(), some);
  }

  /**
   * Up to so many rows that show a column's values: its quantiles from 2 % to 98 %, or its
   * categories from the commonest.
   */
  List<double[]> showing(int column, int most) {
    Feature feature = features.get(column);
    boolean isNeverMissing = feature.type() == Feature.Type.NUMBER && feature.width() == 1;
    List<double[]> present =
        Arrays.stream(rows)
            .filter(
                row ->
                    feature.isQuantity()
                        && (isNeverMissing || !spell(row, column).equals(Words.MISSING)))
            .sorted(Comparator.comparingDouble(row -> row[starts[column]]))
            .toList();
    if (present.isEmpty()) {
      return byValue(column).values().stream()
          .sorted(Comparator.comparingInt(alike -> -alike.size()))
          .limit(most)
          .map(alike -> alike.get(0))
          .toList();
    }
    long values =
        Arrays.stream(rows).map(row -> spell(row, column)).distinct().limit(most + 1L).count();
    IntToDoubleFunction share = q -> most == 1 ? 0.5 : 0.02 + 0.96 * q / (most - 1);
    IntStream positions =
        values <= most
            ? IntStream.range(0, present.size())
            : IntStream.range(0, most)
                .map(q -> (int) Math.round(share.applyAsDouble(q) * (present.size() - 1)));
    Set<String> shown = new HashSet<>();
    return positions.mapToObj(present::get).filter(row -> shown.add(spell(row, column))).toList();
  }

  /** For any encoded row, how its cell of this column stands among these rows, in a few words. */
  Function<double[], String> standing(int column, String median) {
    Lazy<Map<String, List<double[]>>> alike = new Lazy<>(() -> byValue(column));

    return row -> {
      String value = spell(row, column);
      if (features.get(column).isQuantity()
          && !value.equals(median)
          && !median.equals(Words.MISSING)) {
        return "median " + median;
      }
      if (value.equals(Words.MISSING) || value.equals(CategoryFeature.RARE)) {
        return "rare or new";
      }
      double percent = 100.0 * alike.get().getOrDefault(value, List.of()).size() / rows.length;
      return "as in %s %% of rows"
          .formatted(percent < 1 ? "under 1" : Long.toString(Math.round(percent)));
    };
  }

  private Map<String, List<double[]>> byValue(int column) {
    return Arrays.stream(rows)
        .collect(
            Collectors.groupingBy(
                row -> spell(row, column), LinkedHashMap::new, Collectors.toList()));
  }

  String spell(double[] row, int column) {
    return features.get(column).spell(cell(row, column));
  }
}
