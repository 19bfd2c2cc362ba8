package io.cavity.pages.time;

import io.cavity.likelihood.quantity.KaplanMeier;
import io.cavity.likelihood.quantity.Sample;
import io.cavity.model.time.TimeScores;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Predicted survival beside Kaplan–Meier's. */
final class SurvivalCharts {
  private static final List<List<String>> NAMES =
      List.of(
          List.of("all rows"),
          List.of("high risk", "low risk"),
          List.of("high risk", "middle risk", "low risk"));

  private static final int CALIBRATION_GROUPS = 8;
  private static final int POINTS = 80;

  /** A step that is smaller than this share of the curve's height cannot be seen. */
  private static final double FINEST_STEP = 2e-3;

  private SurvivalCharts() {}

  /** Of such things as "test rows". */
  static void add(Page page, TimeScores scores, String label, String what) {
    if (!scores.hasRows() || scores.events() == 0) {
      String lack =
          scores.hasRows()
              ? "These rows have no event."
              : "This model keeps the totals of its errors, and not its rows.";
      page.explain(
          lack + " For survival curves, score it on a table with events, and ask for a report.");
      return;
    }
    page.inHtml(
        html ->
            html.heading("Survival, predicted and seen (" + what + ")")
                .chart(curves(scores, label))
                .chart(calibration(scores, label))
                .explain(
                    "The rows are put in groups by their predicted median. A group's steps are Kaplan–Meier's estimate from what became of its rows, and its dashed line is the mean of their predicted curves. The further apart the groups, the more the inputs say. The closer each line to its steps, and the points to the diagonal, the more the chances can be trusted. The last steps rest on few rows."));
  }

  private static Chart curves(TimeScores scores, String label) {
    Chart chart =
        new Chart(
            "Survival curves beside Kaplan–Meier",
            Axis.linear(label),
            new Axis("chance of no event so far", Chart.Scale.UNIT));
    List<RiskGroup> groups = RiskGroup.of(scores, NAMES.size());
    double end = end(scores);
    for (int k = 0; k < groups.size(); k++) {
      RiskGroup group = groups.get(k);
      String name = NAMES.get(groups.size() - 1).get(k);
      double last = Math.min(end, group.last());
      KaplanMeier steps = group.observed().thinned(Math.nextUp(last), FINEST_STEP);
      double[] corners = Vectors.join(new double[] {0}, steps.times(), new double[] {last});
      double[] levels = Vectors.join(new double[] {1}, steps.levels());
      chart.add(
          name + ", seen",
          Chart.Style.LINE,
          k,
          Vectors.of(2 * levels.length, i -> corners[(i + 1) / 2]),
          Vectors.of(2 * levels.length, i -> levels[i / 2]));
      double[] times = Vectors.of(POINTS + 1, i -> end * Math.pow((double) i / POINTS, 2));
      double[] chances = Arrays.stream(times).map(group::predicted).toArray();
      chart.add(name + ", predicted", Chart.Style.DASHED, k, times, chances);
    }
    return chart;
  }

  /** A few very long times must not squeeze all the others into a corner. */
  private static double end(TimeScores scores) {
    Sample times = new Sample(IntStream.range(0, scores.rows()).mapToObj(scores::outcome).toList());
    double most = 1.5 * times.quantile(0.95);
    return most > 0 ? Math.min(most, times.quantile(1)) : times.quantile(1);
  }

  private static Chart calibration(TimeScores scores, String label) {
    Chart chart =
        new Chart(
                "Calibration of the chances of survival",
                new Axis("predicted", Chart.Scale.UNIT),
                new Axis("Kaplan–Meier", Chart.Scale.UNIT))
            .guide("perfect", 0, 0, 1, 1);
    List<RiskGroup> groups = RiskGroup.of(scores, CALIBRATION_GROUPS);
    double[] times = Arrays.stream(scores.horizons()).distinct().toArray();
    for (int k = 0; k < times.length; k++) {
      double time = times[k];
      chart.add(
          label + " " + Figures.brief(time),
          Chart.Style.POINTS,
          k,
          Chart.column(groups, group -> group.predicted(time)),
          Chart.column(groups, group -> group.seen(time)));
    }
    return chart;
  }
}
