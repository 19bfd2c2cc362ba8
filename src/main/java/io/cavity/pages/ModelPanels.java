package io.cavity.pages;

import static io.cavity.report.Chart.place;

import io.cavity.fit.Model;
import io.cavity.model.CutRates;
import io.cavity.model.Relevance;
import io.cavity.numerics.Vectors;
import io.cavity.pages.panel.Panels;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Page;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Feature;
import java.util.Comparator;
import java.util.List;

/** The parts of a report that show what a model has learnt, and how it got there. */
final class ModelPanels {
  private static final int MOST_BARS = 15;
  private static final int MOST_CUT_CHARTS = 4;

  private ModelPanels() {}

  /** As the kernel has learnt it, or else by shuffling. */
  static List<Relevance> ranking(Model model, Panels target) {
    List<Relevance> learnt = Relevance.of(model);
    return learnt.isEmpty() ? target.sensitivity() : learnt;
  }

  /** Adds nothing for a lone column, which has no rival. */
  static void relevance(Page page, Model model, Panels target) {
    boolean isLearnt = !Relevance.of(model).isEmpty();
    List<Relevance> ranking = ranking(model, target);
    if (ranking.size() < 2) {
      return;
    }
    String learnt =
        model.hyperparameters().isArd()
            ? "Each column has its own length scale, and a short one means that the answer changes quickly along it."
            : "A bar is how much the model's score varies over the training rows because of that column.";
    List<Relevance> top = ranking.stream().limit(MOST_BARS).toList();
    page.heading("Which columns matter?")
        .explain(
            (isLearnt
                    ? learnt
                    : "Each column was shuffled in turn, to see how far the predictions move.")
                + (top.size() < ranking.size()
                    ? " These are the top " + top.size() + " of " + ranking.size() + "."
                    : ""))
        .chart(
            Chart.bars(
                "Relevance of columns",
                "column",
                top.stream().map(Relevance::column).toList(),
                "share of the total, %",
                top.stream().mapToDouble(column -> 100 * column.share()).toArray()));
  }

  /** Of the columns that matter most. Adds nothing unless the kernel has a forest. */
  static void cuts(Page page, Model model) {
    List<String> ranking = Relevance.of(model).stream().map(Relevance::column).toList();
    List<CutRates> top =
        CutRates.of(model).stream()
            .sorted(Comparator.comparingInt(cuts -> ranking.indexOf(cuts.column())))
            .limit(MOST_CUT_CHARTS)
            .toList();
    if (!top.isEmpty()) {
      page.heading("Where do the cuts fall?")
          .explain(
              "The forest starts by cutting evenly between the rows, and learns to cut more often where the %s changes. A high peak is a threshold; a line near 1 means that there is none. The outermost steps are left out, with any wild values."
                  .formatted(model.target().noun()));
    }
    top.forEach(cuts -> page.chart(steps(cuts, model.encoding())));
  }

  private static Chart steps(CutRates cuts, Encoding encoding) {
    Feature.Type type =
        encoding.features().stream()
            .filter(f -> f.column().equals(cuts.column()))
            .findFirst()
            .orElseThrow()
            .type();
    double[] edges = cuts.edges();
    int corners = 2 * (cuts.rates().length - 2);
    double[] across =
        Vectors.of(corners, i -> place(edges[1 + (i + 1) / 2], type == Feature.Type.DATE));
    double left = across[0];
    // Two lone points keep the axis from 0 to at least 3, so that ripples do not look like peaks.
    return new Chart(
            "Cuts along " + cuts.column(),
            Axis.linear(cuts.column()),
            Axis.linear("cuts, as a multiple of the mean"))
        .add(
            "even",
            Style.GUIDE,
            0,
            new double[] {left, across[corners - 1], left, left, left, left},
            new double[] {1, 1, Double.NaN, 0, Double.NaN, 3})
        .add("learnt", Style.LINE, 0, across, Vectors.of(corners, i -> cuts.rates()[1 + i / 2]));
  }

  static void convergence(Page page, Model model) {
    double[] errors = model.convergence();
    double tolerance = model.origin().tolerance();
    page.heading("Convergence")
        .explain(
            "The final fit improves its answer until the error that it estimates is below the tolerance.")
        .chart(
            new Chart(
                    "Convergence",
                    new Axis("iteration", Scale.COUNT),
                    new Axis("estimated error", Scale.DECADES))
                .guide("tolerance", 0, tolerance, errors.length + 1, tolerance)
                .add(
                    "error",
                    Style.LINE_WITH_POINTS,
                    0,
                    Vectors.of(errors.length, i -> i + 1),
                    Vectors.of(errors.length, i -> Math.max(errors[i], 1e-16))));
  }
}
