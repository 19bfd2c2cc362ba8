package io.cavity.pages;

import static io.cavity.pages.TheorySeries.simulated;

import io.cavity.Require;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.olm.simulation.Environments;
import io.cavity.theory.olm.simulation.NestedMachine;
import io.cavity.theory.olm.simulation.SplitMachine;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Two claims of the paper on optimal learning machines, beside their simulations. */
public final class OlmClaimPages {
  private OlmClaimPages() {}

  /** Of a system of n bits, at each scale Δ. */
  public static Page nested(
      Environments around, int n, double[] scales, int trials, long seed, int threads) {
    Require.atLeast("{threads}", 1, threads);
    List<NestedMachine> machines =
        Arrays.stream(scales).mapToObj(delta -> new NestedMachine(n, delta, around)).toList();
    Grid grid = new Grid();
    Map<Double, Estimate> betas = new TreeMap<>();
    List<NestedMachine.Trials> all =
        new Workers(threads).map(machines.size(), k -> machines.get(k).run(trials, seed));
    for (int k = 0; k < machines.size(); k++) {
      NestedMachine machine = machines.get(k);
      NestedMachine.Trials found = all.get(k);
      Grid.Row row =
          grid.row()
              .hidden("gamma", around.gamma())
              .hidden("inner_gamma", around.innerGamma())
              .digits("Delta", machine.delta(), 7)
              .brief("beta outer", around.outerBeta())
              .brief("beta inner", around.innerBeta())
              .brief("beta claimed", around.claimedBeta())
              .brief("beta at winner", around.betaAtWinner(n));
      if (found.beta().isEmpty()) {
        row.remark("one state always wins");
        continue;
      }
      Estimate beta = found.beta().get();
      betas.put(machine.delta(), beta);
      row.brief("beta", beta.mean())
          .digits("standard error", beta.standardError(), 2)
          .number("distance", found.distance(), 3)
          .number("p value", found.pValue(), 3);
    }
    double[] deltas = Arrays.stream(scales).sorted().toArray();
    double[] outer = Vectors.of(deltas.length, i -> around.outerBeta());
    double[] inner = Vectors.of(deltas.length, i -> around.innerBeta());
    Chart chart =
        new Chart("β in nested environments", OlmPages.DELTA, Axis.linear("β"))
            .add("outer alone", Style.DASHED_WITH_POINTS, 1, deltas, outer)
            .add("inner alone", Style.DASHED_WITH_POINTS, 2, deltas, inner);
    simulated(chart, "both, simulated", 0, betas, beta -> beta);
    return new Page("A system in two nested environments")
        .heading("The Gibbs law that fits the winners best")
        .note(
            "The paper claims a Gibbs law, with the beta of the environment of smaller gamma. Beta is fitted to %s trials of the true maximisation. A p value below 0.01 says that no Gibbs law fits them, and the distance says by how much."
                .formatted(trials))
        .result(grid, chart);
  }

  /** The machines differ only in Δ. */
  public static Page split(List<SplitMachine> machines, Runs runs) {
    SplitMachine first = machines.get(0);
    Grid grid = new Grid();
    Map<Double, SplitMachine.Measured> found = new TreeMap<>();
    for (SplitMachine machine : machines) {
      SplitMachine.Measured measured = machine.measure(runs);
      found.put(machine.delta(), measured);
      Grid.Row row =
          grid.row()
              .hidden("n", machine.n())
              .hidden("part", machine.part())
              .digits("Delta", machine.delta(), 7);
      put(row, "scale w", measured.scaleOfPart());
      put(row, "scale z", measured.scaleOfRest());
      put(row, "h", measured.whole());
      put(row, "h part", measured.part());
      put(row, "h alone", measured.alone());
      put(row, "h rest", measured.rest());
    }
    String title = "A system of %s bits, split after %s".formatted(first.n(), first.part());
    Chart chart = new Chart(title, OlmPages.DELTA, OlmPages.ENTROPY);
    simulated(chart, "the part p", 0, found, SplitMachine.Measured::part);
    simulated(chart, "a system of its size", 1, found, SplitMachine.Measured::alone);
    simulated(chart, "the rest r, given p", 2, found, SplitMachine.Measured::rest);
    return new Page("A system and its parts")
        .heading(title)
        .note(
            "The paper claims that the levels w of the part and z of the rest have the tail of the whole. Then both scales would be Delta, and the part's entropy for each bit would be h alone, that of a system of its size.")
        .result(grid, chart);
  }

  private static void put(Grid.Row row, String name, Estimate figure) {
    row.number(name, figure.mean(), 3)
        .hidden(name.replace(' ', '_') + "_standard_error", figure.standardError());
  }
}
