package io.cavity.pages;

import static io.cavity.pages.TheorySeries.range;
import static io.cavity.pages.TheorySeries.simulated;
import static io.cavity.report.Chart.column;
import static io.cavity.report.Figures.brief;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.olm.Annealed;
import io.cavity.theory.olm.Frozen;
import io.cavity.theory.olm.MeanUpdate;
import io.cavity.theory.olm.Phases;
import io.cavity.theory.olm.simulation.Machine;
import io.cavity.theory.olm.simulation.Selection;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** What the commands of {@code theory olm} that scan a parameter show. */
public final class OlmPages {
  private static final int DIGITS = 7;
  static final Axis DELTA = Axis.linear("Δ, the scale of the levels");
  static final Axis ENTROPY = new Axis("h = H[s]/(n ln 2)", Scale.UNIT);

  private OlmPages() {}

  public static Page phase(Phases phases, double... deltas) {
    Grid grid = new Grid();
    for (double delta : deltas) {
      grid.row()
          .digits("gamma", phases.gamma(), DIGITS)
          .digits("mu", phases.mu(), DIGITS)
          .digits("Delta_c gibbs", phases.gibbsBoundary(), DIGITS)
          .digits("Delta_c argmax", phases.argmaxBoundary(), DIGITS)
          .digits("Delta", delta, DIGITS)
          .number("h gibbs", phases.gibbsEntropy(delta), 6)
          .number("h argmax", phases.argmaxEntropy(delta), 6);
    }
    Chart chart = new Chart(title(phases), DELTA, ENTROPY);
    line(chart, "gibbs", 0, deltas, phases::gibbsEntropy);
    line(chart, "argmax", 1, deltas, phases::argmaxEntropy);
    return page(
        "Phases as n grows without bound",
        grid,
        chart,
        "Above Delta_c the system is frozen into a few states, and its entropy h for each bit is 0. Gibbs is the paper's model; argmax is the true maximisation.");
  }

  public static Page thermodynamics(double n, double... deltas) {
    Grid grid = new Grid();
    for (double delta : deltas) {
      Annealed model = new Annealed(n, delta);
      grid.row()
          .digits("n", n, 16)
          .digits("Delta", delta, 12)
          .digits("logZ", model.logPartition(), DIGITS)
          .digits("mean u", model.meanLevel(), DIGITS)
          .digits("Cv", model.heatCapacity(), DIGITS)
          .digits("H_s", model.stateEntropy(), DIGITS)
          .digits("H_u", model.levelEntropy(), DIGITS);
    }
    Chart chart =
        new Chart("Annealed entropies at γ = 1, n = " + brief(n), DELTA, Axis.linear("nats"));
    line(chart, "H[s]", 0, deltas, delta -> new Annealed(n, delta).stateEntropy());
    line(chart, "H[u]", 1, deltas, delta -> new Annealed(n, delta).levelEntropy());
    return page(
        "Annealed thermodynamics at gamma = 1",
        grid,
        chart,
        "These take the levels at their mean density. From about Delta = 1 up, random levels have a lower entropy: see frozen and simulate.");
  }

  /** With a number of trials, also what a sample of that size shows on average. */
  public static Page frozen(Phases phases, OptionalInt trials, double... deltas) {
    Grid grid = new Grid();
    for (double delta : deltas) {
      Frozen frozen = phases.frozen(delta);
      Grid.Row row = grid.row().digits("Delta", delta, DIGITS).digits("x", frozen.x(), DIGITS);
      IntStream.rangeClosed(2, 4).forEach(j -> row.digits("Y" + j, frozen.coincidence(j), DIGITS));
      row.digits("mean H", frozen.meanEntropy(), DIGITS)
          .digits("var H", frozen.entropyVariance(), DIGITS);
      if (trials.isPresent()) {
        Frozen.Expected expected = frozen.sample(trials.getAsInt());
        row.count("N", trials.getAsInt());
        IntStream.range(0, 3)
            .forEach(k -> row.digits("m" + (k + 1), expected.spectrum()[k], DIGITS));
        row.digits("distinct", expected.distinct(), DIGITS)
            .digits("resolution", expected.resolution(), DIGITS);
      }
    }
    Chart chart = new Chart("The frozen phase's entropy", DELTA, Axis.linear("nats"));
    line(chart, "mean", 0, deltas, delta -> phases.frozen(delta).meanEntropy());
    line(chart, "deviation", 1, deltas, delta -> Math.sqrt(phases.frozen(delta).entropyVariance()));
    String template =
        "Up to Delta %s only the Gibbs model is frozen, and not the true maximisation.";
    Notice partly = Notice.of(Code.APPROXIMATE_RESULT, template, brief(phases.argmaxBoundary()));
    boolean gibbsOnly = Arrays.stream(deltas).anyMatch(delta -> delta <= phases.argmaxBoundary());
    return page(
            "The frozen phase",
            grid,
            chart,
            "Means over the levels. Yj is the chance that j trials give one state, and H the entropy in nats.")
        .warn(gibbsOnly ? List.of(partly) : List.of());
  }

  /** The machines differ only in Δ and in how they select. */
  public static Page simulation(List<Machine> machines, Runs runs) {
    Machine first = machines.get(0);
    Phases phases = new Phases(first.gamma(), (double) first.m() / first.n());
    Grid grid = new Grid();
    Map<Selection, Map<Double, Estimate>> entropies = new LinkedHashMap<>();
    for (Machine machine : machines) {
      Machine.Measured measured = machine.measure(runs);
      fill(grid.row(), machine, measured, phases);
      entropies
          .computeIfAbsent(machine.selection(), selection -> new TreeMap<>())
          .put(machine.delta(), first.perBit(measured.entropy()));
    }
    Chart chart = new Chart(title(phases) + ", n = " + first.n(), DELTA, ENTROPY);
    int shade = 0;
    for (var entry : entropies.entrySet()) {
      Selection selection = entry.getKey();
      double[] deltas = column(entry.getValue().keySet(), delta -> delta);
      line(chart, selection + ", n → ∞", shade, deltas, delta -> limit(phases, selection, delta));
      simulated(chart, selection + ", simulated", shade++, entry.getValue(), h -> h);
    }
    return page(
        "Simulation at n = %s, m = %s, gamma = %s (%s, %s realisations)"
            .formatted(first.n(), first.m(), brief(first.gamma()), first.sampler(), runs.count()),
        grid,
        chart,
        "H is in nats, and h is H/(n ln 2). Theory h is the limit of large n. Theory mean H is the frozen phase's, or at gamma = 1 below it the annealed one. Both are rough near a transition.");
  }

  private static void fill(
      Grid.Row row, Machine machine, Machine.Measured measured, Phases phases) {
    Estimate h = machine.perBit(measured.entropy());
    double delta = machine.delta();
    double limit = limit(phases, machine.selection(), delta);
    row.hidden("n", machine.n())
        .hidden("m", machine.m())
        .hidden("gamma", machine.gamma())
        .hidden("sampler", machine.sampler().toString())
        .text("process", machine.selection().toString())
        .digits("Delta", delta, DIGITS)
        .number("h", h.mean(), 4)
        .hidden("h_standard_error", h.standardError())
        .number("theory h", limit, 4)
        .number("mean H", measured.entropy().mean(), 4)
        .number("standard error", measured.entropy().standardError(), 4)
        .number("var H", measured.entropyVariance().mean(), 4)
        .hidden("var_h_standard_error", measured.entropyVariance().standardError())
        .number("Y2", measured.coincidence().mean(), 4)
        .hidden("y2_standard_error", measured.coincidence().standardError());
    if (limit == 0 && delta > phases.gibbsBoundary()) {
      Frozen frozen = phases.frozen(delta);
      row.number("theory mean H", frozen.meanEntropy(), 4)
          .number("theory var H", frozen.entropyVariance(), 4)
          .number("theory Y2", frozen.coincidence(2), 4);
    } else if (machine.gamma() == 1) {
      row.number("theory mean H", new Annealed(machine.n(), delta).stateEntropy(), 4);
    }
  }

  public static Page update(MeanUpdate law, double... means) {
    Grid grid = new Grid();
    for (double mean : means) {
      Grid.Row row =
          grid.row()
              .hidden("gamma", law.gamma())
              .hidden("delta", law.delta())
              .hidden("prior_mean", law.priorMean())
              .digits("mean", mean, 7);
      Optional<MeanUpdate.Updated> updated = law.to(mean);
      row.flag("exists", updated.isPresent());
      updated.ifPresent(
          found ->
              row.digits("g", found.multiplier(), 7).digits("information", found.information(), 7));
    }
    var asked = Arrays.stream(means).summaryStatistics();
    double[] fine = range(asked.getMin(), asked.getMax());
    DoubleUnaryOperator information =
        mean -> law.to(mean).map(MeanUpdate.Updated::information).orElse(Double.NaN);
    String title = "Learning a mean at γ = " + brief(law.gamma());
    Chart chart =
        new Chart(title, Axis.linear("the measured mean"), Axis.linear("information, nats"))
            .add("update", Style.LINE, 0, fine, Arrays.stream(fine).map(information).toArray())
            .add("no change", Style.POINTS, 1, new double[] {law.priorMean()}, new double[] {0});
    return new Page("A law updated by a measured mean")
        .heading("The least change that gives each mean")
        .note(
            "The law before has the mean %s. After, it is that law times exp(g q). Below gamma = 1 there is none for a higher mean, since it could not be normalised."
                .formatted(brief(law.priorMean())))
        .result(grid, chart);
  }

  private static double limit(Phases phases, Selection selection, double delta) {
    return selection == Selection.GIBBS ? phases.gibbsEntropy(delta) : phases.argmaxEntropy(delta);
  }

  private static String title(Phases phases) {
    return "Entropy at γ = " + brief(phases.gamma()) + ", μ = " + brief(phases.mu());
  }

  /** Across the range of the values asked for, or a point if that is all they are. */
  private static void line(
      Chart chart, String name, int shade, double[] asked, DoubleUnaryOperator function) {
    double low = Arrays.stream(asked).min().orElseThrow();
    double high = Vectors.maxAbs(asked);
    double[] x = low == high ? new double[] {low} : range(low, high);
    Style style = low == high ? Style.DASHED_WITH_POINTS : Style.LINE;
    chart.add(name, style, shade, x, Arrays.stream(x).map(function).toArray());
  }

  private static Page page(String heading, Grid grid, Chart chart, String note) {
    return new Page("Optimal learning machines").heading(heading).result(grid, chart).note(note);
  }
}
