package io.cavity.model;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.NumberText;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where grades lie on a line: at their values if they are rising numbers, and otherwise at 1, 2, 3
 * and so on.
 *
 * @param edges where neighbours meet, which is usually halfway. A lone grade has one on each side,
 *     since it stands against those not yet seen.
 */
record GradeScale(double[] points, double[] edges) implements Serializable {
  static GradeScale of(List<String> grades) {
    double[] values =
        grades.stream()
            .map(NumberText::exact)
            .mapToDouble(number -> number == null ? Double.NaN : number.doubleValue())
            .toArray();
    boolean rise =
        IntStream.range(0, values.length)
            .allMatch(k -> Math.abs(values[k]) < 1e100 && (k == 0 || values[k] > values[k - 1]));
    double[] points = rise ? values : Vectors.of(values.length, k -> k + 1);
    if (points.length == 1) {
      double half = Math.max(0.5, 1e-9 * Math.abs(points[0]));
      return new GradeScale(points, new double[] {points[0] - half, points[0] + half});
    }
    return new GradeScale(
        points, Vectors.of(Math.max(0, points.length - 1), k -> (points[k] + points[k + 1]) / 2));
  }

  int size() {
    return points.length;
  }

  Outcome outcome(int k) {
    return size() == 1
        ? new Outcome(edges[0], edges[1], 1)
        : new Outcome(
            k == 0 ? Double.NEGATIVE_INFINITY : edges[k - 1],
            k == size() - 1 ? Double.POSITIVE_INFINITY : edges[k],
            1);
  }

  /** Each grade is a level and a stratum. */
  OutcomeTable table() {
    Outcome[] all = IntStream.range(0, size()).mapToObj(this::outcome).toArray(Outcome[]::new);
    return new OutcomeTable(new Outcome[][] {all}, IntStream.range(0, size()).toArray());
  }
}
