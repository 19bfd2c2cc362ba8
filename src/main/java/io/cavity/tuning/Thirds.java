package io.cavity.tuning;

import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Deals rows into three parts, with each stratum in proportion and each group whole. The rows go in
 * order of their distance from the origin, which does not depend on the order of rows, columns or
 * labels, nor on their names.
 */
public final class Thirds {
  public static final int COUNT = 3;

  /** Distances are compared in steps of this size, so that rounding makes no order. */
  private static final double GRAIN = Math.PI * 1e-7;

  private record Unit(int[] rows, int stratum, long distance, long lot) {}

  private Thirds() {}

  /** For each row, its part. */
  public static int[] of(Observations data, Columns columns) {
    long[] lots = TuningRows.lots(data.rows(), columns, 0);
    int width = columns.width();
    long[] distances = new long[data.count()];
    long[] ofStratum = new long[data.table().stratumCount()];
    for (int i = 0; i < data.count(); i++) {
      distances[i] =
          Math.round(Math.log1p(Vectors.dot(data.rows()[i], data.rows()[i], 0, width)) / GRAIN);
      ofStratum[data.stratum(i)] += distances[i];
    }
    Comparator<Integer> strata =
        Comparator.<Integer>comparingLong(s -> ofStratum[s]).thenComparing(s -> s);
    Function<int[], Unit> unit =
        rows ->
            new Unit(
                rows,
                Arrays.stream(rows).mapToObj(data::stratum).min(strata).orElseThrow(),
                Arrays.stream(rows).mapToLong(i -> distances[i]).sum(),
                Arrays.stream(rows).mapToLong(i -> lots[i]).sum());
    List<Unit> units = new ArrayList<>(data.units().stream().map(unit).toList());
    units.sort(
        Comparator.comparing(Unit::stratum, strata)
            .thenComparingInt(u -> -u.rows.length)
            .thenComparingLong(Unit::distance)
            .thenComparingLong(Unit::lot));

    int[] parts = new int[data.count()];
    double[] room = new double[COUNT];
    for (Unit next : units) {
      int emptiest = Vectors.argMax(room);
      room[emptiest] -= next.rows.length;
      Arrays.stream(next.rows).forEach(row -> parts[row] = emptiest);
    }
    return parts;
  }
}
