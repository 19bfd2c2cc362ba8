package io.cavity.pages;

import static io.cavity.report.Chart.Axis.linear;

import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Estimate;
import io.cavity.theory.olm.MeanUpdate;
import io.cavity.theory.olm.simulation.Environments;
import io.cavity.theory.olm.simulation.NestedMachine;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * What {@code theory olm update} and {@code nested} show: two claims of the paper, put to the test.
 */
public final class OlmClaimPages {
  private OlmClaimPages() {}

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
    double[] fine =
        TheorySeries.range(
            Arrays.stream(means).min().orElseThrow(), Arrays.stream(means).max().orElseThrow());
    DoubleUnaryOperator information =
        mean -> law.to(mean).map(MeanUpdate.Updated::information).orElse(Double.NaN);
    Chart chart =
        new Chart(
                "Learning a mean at γ = " + Figures.brief(law.gamma()),
                linear("the measured mean"),
                linear("information, nats"))
            .add("update", Style.LINE, 0, fine, Arrays.stream(fine).map(information).toArray())
            .add("no change", Style.POINTS, 1, new double[] {law.priorMean()}, new double[] {0});
    return new Page("A law updated by a measured mean")
        .heading("The least change that gives each mean")
        .note(
            "The law before has the mean %s. After, it is that law times exp(g q). Below gamma = 1 there is none for a higher mean, since it could not be normalised."
                .formatted(Figures.brief(law.priorMean())))
        .result(grid, chart);
  }

  /** The machines share their environments. */
  public static Page nested(List<NestedMachine> machines, int trials, long seed) {
    Environments around = machines.get(0).environments();
    Grid grid = new Grid();
    Map<Double, Estimate> betas = new TreeMap<>();
    for (NestedMachine machine : machines) {
      NestedMachine.Trials found = machine.run(trials, seed);
      Grid.Row row =
          grid.row()
              .hidden("gamma", around.gamma())
              .hidden("inner_gamma", around.innerGamma())
              .digits("Delta", machine.delta(), 7)
              .brief("beta outer", around.outerBeta())
              .brief("beta inner", around.innerBeta())
              .brief("beta claimed", around.claimedBeta());
      found
          .beta()
          .ifPresentOrElse(
              beta -> {
                betas.put(machine.delta(), beta);
                row.brief("beta", beta.mean())
                    .digits("standard error", beta.standardError(), 2)
                    .number("distance", found.distance(), 3)
                    .number("p value", found.pValue(), 3);
              },
              () -> row.remark("one state always wins"));
    }
    double[] deltas = machines.stream().mapToDouble(NestedMachine::delta).sorted().toArray();
    Chart chart =
        new Chart("β in nested environments", linear("Δ, the scale of the levels"), linear("β"))
            .add(
                "outer alone",
                Style.DASHED_WITH_POINTS,
                1,
                deltas,
                Vectors.of(deltas.length, i -> around.outerBeta()))
            .add(
                "inner alone",
                Style.DASHED_WITH_POINTS,
                2,
                deltas,
                Vectors.of(deltas.length, i -> around.innerBeta()));
    TheorySeries.simulated(chart, "both, simulated", 0, betas, beta -> beta);
    return new Page("A system in two nested environments")
        .heading("The Gibbs law that fits the winners best")
        .note(
            "The paper claims a Gibbs law, with the beta of the environment of smaller gamma. Beta is fitted to %s trials of the true maximisation. A p value below 0.01 says that no Gibbs law fits them, and the distance says by how much."
                .formatted(trials))
        .result(grid, chart);
  }
}
