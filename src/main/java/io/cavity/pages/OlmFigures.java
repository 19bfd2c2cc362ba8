package io.cavity.pages;

import static io.cavity.pages.TheorySeries.range;
import static io.cavity.report.Chart.Axis.linear;
import static io.cavity.report.Figures.brief;

import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.olm.Annealed;
import io.cavity.theory.olm.Phases;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The four figures of Marsili's paper, recomputed. Its table has every point of every curve. */
public final class OlmFigures {

  private static final double TOP = 3;
  private static final double LN_2 = Math.log(2);

  private final Grid grid = new Grid();
  private final Page page = new Page("Optimal learning machines: the four figures");
  private Chart chart = new Chart("", linear(""), linear(""));
  private String figure = "";
  private final List<Chart> charts = new ArrayList<>();

  private OlmFigures() {}

  /** The main chart has them all. */
  public static Page all() {
    OlmFigures figures = new OlmFigures();
    figures.page.explain(
        "After M. Marsili, The peculiar statistical mechanics of Optimal Learning Machines. All are of the Gibbs model.");
    figures.boundaries();
    figures.mechanism();
    figures.planes();
    figures.criticalPoint();
    return figures.page.main(figures.grid, Chart.sheet(2, figures.charts));
  }

  private void boundaries() {
    page.heading("Figure 1: the phase diagram")
        .note(
            "The system is disordered in the shaded region below each curve, and frozen above. All curves meet at gamma = Delta = 1, where the sizes of system and environment play no part and Zipf's law holds. Gamma = 2 is the random energy model.");
    begin("1", "Δc against γ", linear("γ"), linear("Δ"));
    double[] gammas = range(0.2, 3.2);
    double[] mus = {0.5, 1, 2};
    for (int i = 0; i < mus.length; i++) {
      double mu = mus[i];
      region("μ = " + brief(mu), i, gammas, gamma -> new Phases(gamma, mu).gibbsBoundary(), 0);
    }
    double[] uprights = {1, 1, Double.NaN, 2, 2};
    chart.add("γ = 1 and 2", Style.GUIDE, 0, uprights, new double[] {0, TOP, 0, 0, TOP});
    chart.add("Zipf's law", Style.POINTS, 3, new double[] {1}, new double[] {1});
  }

  private void mechanism() {
    page.heading("Figure 2: which level dominates")
        .note(
            "The log number of states at each level, with a line of slope -beta lowered until it touches: at mu = 1, and Delta = 0.5 for gamma = 2 and 1, Delta = 4 for gamma = 0.5. The entropy falls smoothly with mu for gamma above 1, and jumps up for gamma below 1.");
    begin("2a", "The density of levels", linear("u/u₀"), linear("Σ/n"));
    double[][] cases = {{2, 0.5}, {1, 0.5}, {0.5, 4}};
    for (int i = 0; i < cases.length; i++) {
      Phases phases = new Phases(cases[i][0], 1);
      double delta = cases[i][1];
      double level = phases.dominantLevel(delta);
      double[] ends = {Math.max(0, level - 0.3), Math.min(1, level + 0.3)};
      curve("γ = " + brief(phases.gamma()), Style.LINE, i, range(0, 1), phases::levelDensity);
      curve("its slope −β", Style.DASHED, i, ends, t -> phases.tangent(delta, t));
    }
    begin("2b", "The entropy", linear("μ/μc"), linear("H[s]/n"));
    for (int i = 0; i < cases.length; i += 2) {
      double gamma = cases[i][0];
      double critical = new Phases(gamma, 1).criticalMu(1);
      DoubleUnaryOperator entropy =
          ratio -> LN_2 * new Phases(gamma, ratio * critical).gibbsEntropy(1);
      curve(gamma > 1 ? "γ > 1" : "γ < 1", Style.LINE, i, range(1e-3, 2), entropy);
    }
  }

  private void planes() {
    page.heading("Figure 3: the part of the environment")
        .note(
            "The disordered side is shaded. A larger environment freezes the system for gamma above 1, and melts it for gamma below 1.");
    for (double[] gammas : new double[][] {{1.2, 2}, {0.3, 0.8}}) {
      boolean light = gammas[0] > 1;
      begin(light ? "3a" : "3b", light ? "μc for γ > 1" : "μc for γ < 1", linear("Δ"), linear("μ"));
      for (int i = 0; i < gammas.length; i++) {
        Phases phases = new Phases(gammas[i], 1);
        region("γ = " + brief(gammas[i]), i, range(1e-3, 3), phases::criticalMu, light ? 0 : TOP);
      }
    }
  }

  private void criticalPoint() {
    page.heading("Figure 4: gamma = 1 at finite n")
        .note(
            "From the annealed forms. The entropy drops at Delta = 1, ever more sharply, and there the heat capacity and the entropy of the levels peak.");
    sizes(
        "4a", "The entropy of states", linear("H[s]/n"), model -> model.stateEntropy() / model.n());
    sizes("4b", "The heat capacity", new Axis("Cv", Scale.DECADES), Annealed::heatCapacity);
    sizes("4c", "The entropy of levels", linear("H[u]"), Annealed::levelEntropy);
  }

  private void sizes(String name, String title, Axis y, ToDoubleFunction<Annealed> measure) {
    begin(name, title, linear("Δ"), y);
    int[] sizes = {20, 50, 100, 500};
    for (int i = 0; i < sizes.length; i++) {
      int n = sizes[i];
      DoubleUnaryOperator ofDelta = delta -> measure.applyAsDouble(new Annealed(n, delta));
      curve("n = " + n, Style.LINE, i, range(0.5, 1.5), ofDelta);
    }
  }

  private void begin(String name, String title, Axis x, Axis y) {
    figure = name;
    chart = new Chart(name + ". " + title, x, y);
    page.chart(chart);
    charts.add(chart);
  }

  private void curve(
      String name, Style style, int shade, double[] x, DoubleUnaryOperator function) {
    chart.add(name, style, shade, x, tabulated(name, x, function));
  }

  /** The area between a boundary, cut off at the top of the chart, and a level edge. */
  private void region(
      String name, int shade, double[] x, DoubleUnaryOperator boundary, double edge) {
    double[] y = tabulated(name, x, boundary);
    DoubleStream across =
        DoubleStream.concat(Arrays.stream(x), DoubleStream.of(x[x.length - 1], x[0]));
    DoubleStream cut = Arrays.stream(y).map(value -> Math.min(TOP, value));
    DoubleStream up = DoubleStream.concat(cut, DoubleStream.of(edge, edge));
    chart.add("disordered", Style.REGION, shade, across.toArray(), up.toArray());
    double[] shown = Arrays.stream(y).map(value -> value > TOP ? Double.NaN : value).toArray();
    chart.add(name, Style.LINE, shade, x, shown);
  }

  private double[] tabulated(String name, double[] x, DoubleUnaryOperator function) {
    double[] y = Arrays.stream(x).map(function).toArray();
    for (int i = 0; i < x.length; i++) {
      grid.row().text("figure", figure).text("curve", name).brief("x", x[i]).brief("y", y[i]);
    }
    return y;
  }
}
