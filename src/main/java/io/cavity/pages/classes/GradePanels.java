package io.cavity.pages.classes;

import io.cavity.evaluation.GradeMetric;
import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.Palette;
import io.cavity.report.TextTable;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** What pages show of grades, besides all that classes have. Other models get nothing here. */
final class GradePanels {
  private static final int POINTS = 161;

  private GradePanels() {}

  static List<GradeMetric> metrics(Classifier model) {
    return model.areGrades() ? List.of(GradeMetric.values()) : List.of();
  }

  /** A sentence for a headline, after a space. */
  static String inWords(Assessment scores) {
    return inWords(ErrorPanels.ofGrades(GradeMetric.MAE, scores), scores);
  }

  /** The same for a mean error that was found elsewhere, beside guessing these rows. */
  static String inWords(OptionalDouble error, Assessment rows) {
    OptionalDouble guessed = ErrorPanels.ofGrades(GradeMetric.MAE, rows.baseline());
    return error.isEmpty() || guessed.isEmpty()
        ? ""
        : " A predicted grade is off by %s steps on average, against %s for guessing."
            .formatted(
                Figures.fixed(error.getAsDouble(), 2), Figures.fixed(guessed.getAsDouble(), 2));
  }

  static void errors(Page page, Classifier model, List<Check> checks) {
    if (!model.areGrades()) {
      return;
    }
    Grid grid = new Grid();
    for (Check check : checks) {
      row(grid, check.name(), ErrorPanels.assessment(check));
      if (check.key().equals(Check.TEST) || check.equals(checks.get(0))) {
        row(grid, "guessing", ErrorPanels.assessment(check).baseline());
      }
    }
    page.heading("How far off are the grades?")
        .table(grid.table())
        .explain(
            "The mean absolute error is the distance of the predicted grade from the true one. Kappa is 1 if they always agree and 0 for chance, and counts a miss by its square. The ranked probability score judges the chance of being at most each grade, and 0 is perfect.");
  }

  private static void row(Grid grid, String name, Assessment scores) {
    Grid.Row row = grid.row().remark(name);
    for (GradeMetric metric : GradeMetric.values()) {
      row.blank(metric.words()).number(metric.words(), ErrorPanels.ofGrades(metric, scores), 4);
    }
  }

  static void cuts(Page page, Classifier model) {
    double[] cuts = model.gradeCuts();
    if (cuts.length == 0) {
      return;
    }
    double[] shares = model.classShares();
    TextTable table = new TextTable("lrrr").header(List.of("grade", "from", "to", "share of rows"));
    for (int k = 0; k <= cuts.length; k++) {
      table.row(
          model.classes().get(k),
          k == 0 ? "" : Figures.fixed(cuts[k - 1], 2),
          k == cuts.length ? "" : Figures.fixed(cuts[k], 2),
          Figures.percent(shares[k]));
    }
    page.heading("Cuts between the grades")
        .table(table)
        .note(noise(model.model()))
        .inJson(
            json ->
                json.put("grade_cuts", cuts)
                    .put("noise_field", model.model().noiseField().isPresent()))
        .explain(
            "The model gives each row a latent score, and the grade is where that score plus noise falls. The usual noise has a deviation of %s, so a grade that is narrower than that is hard to tell from its neighbours."
                .formatted(Figures.brief(Math.sqrt(model.hyperparameters().noise()))));
  }

  private static String noise(Model model) {
    if (model.noiseField().isPresent()) {
      return "The noise depends on the inputs.";
    }
    return model.origin().method().streams()
            && model.hyperparameters().observationModel().hasNoiseField()
        ? "The noise is the same at every row, because a noise field cannot be learnt online."
        : "The noise is the same at every row.";
  }

  /** {@code rows} says in words which were scored. */
  static void charts(Page page, Classifier model, Assessment scores, String rows) {
    if (model.gradeCuts().length > 0) {
      page.chart(chances(model));
      if (scores.hasRows() && scores.rows() > 0) {
        page.chart(scoresByGrade(model, scores, rows));
      }
    }
  }

  /** More grades than there are colours get no curves. */
  private static Chart chances(Classifier model) {
    double[] cuts = model.gradeCuts();
    double margin = 3 * Math.sqrt(model.hyperparameters().noise());
    double span = cuts[cuts.length - 1] - cuts[0] + 2 * margin;
    double[] field = Vectors.of(POINTS, i -> cuts[0] - margin + span * i / (POINTS - 1));
    Predictions at = model.predictAt(List.of(new Fields(field, new double[POINTS])));
    Chart chart =
        new Chart(
                "Grades along the latent score",
                Axis.linear("latent score"),
                new Axis("probability", Chart.Scale.UNIT))
            .add("cuts", Style.GUIDE, 0, thrice(cuts), strokes(cuts.length, 0, 1));
    for (int k = 0; k <= cuts.length && cuts.length < Palette.size(); k++) {
      int grade = k;
      double[] p = Vectors.of(POINTS, i -> Math.exp(at.logProbability(i, grade)));
      chart.add(model.classes().get(k), Style.LINE, k, field, p);
    }
    return chart;
  }

  private static Chart scoresByGrade(Classifier model, Assessment scores, String rows) {
    double[] cuts = model.gradeCuts();
    int grades = cuts.length + 1;
    double[][] sorted =
        Vectors.rows(
            grades,
            k ->
                IntStream.range(0, scores.rows())
                    .filter(row -> scores.truth(row) == k)
                    .mapToDouble(scores.predictions()::fieldMean)
                    .sorted()
                    .toArray());
    return new Chart(
            "Latent scores of the %s, by true grade".formatted(rows),
            Axis.linear("true grade"),
            Axis.linear("latent score"))
        .naming(model.classes())
        .add("cuts", Style.GUIDE, 0, strokes(cuts.length, -0.5, grades - 0.5), thrice(cuts))
        .add(
            "median, with 80 % of the rows",
            Style.POINTS,
            0,
            Vectors.of(grades, k -> k),
            quantiles(sorted, 0.5),
            quantiles(sorted, 0.1),
            quantiles(sorted, 0.9));
  }

  private static double[] quantiles(double[][] sorted, double level) {
    return Vectors.of(
        sorted.length,
        k -> sorted[k].length == 0 ? Double.NaN : sorted[k][(int) (level * sorted[k].length)]);
  }

  /** With {@link #strokes}, the coordinates of one line that breaks after each cut. */
  private static double[] thrice(double[] cuts) {
    return Vectors.of(3 * cuts.length, i -> cuts[i / 3]);
  }

  private static double[] strokes(int count, double from, double to) {
    double[] stroke = {from, to, Double.NaN};
    return Vectors.of(3 * count, i -> stroke[i % 3]);
  }
}
