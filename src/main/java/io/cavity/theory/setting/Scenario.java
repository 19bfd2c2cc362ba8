package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import java.util.Arrays;
import java.util.List;

/**
 * A narrow two-layer network on spiked data.
 *
 * @param starts overlaps m (units × spikes) to search from
 * @param randomStarts how many more are drawn
 */
public record Scenario(
    String name,
    SpikedData data,
    TwoLayerNetwork network,
    List<double[][]> starts,
    int randomStarts) {
  private static final int MOST_STARTS = 100;

  public Scenario {
    starts = List.copyOf(starts);
    int least = starts.isEmpty() ? 1 : 0;
    Require.between("random_starts", least, MOST_STARTS, randomStarts);
    for (double[][] m : starts) {
      if (m.length != network.units()
          || Arrays.stream(m).anyMatch(row -> row.length != data.spikes())) {
        String template = "Each of the starts must be an m of %s units by %s spikes.";
        throw new InputException(Code.BAD_VALUE, template, network.units(), data.spikes());
      }
    }
    if (network.loss() instanceof Loss.Margin && !data.isBinary()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "The logistic and hinge losses need every y to be 1 or -1.");
    }
  }

  /** Searched from one random start if the risk is convex, and otherwise from four. */
  public static Scenario of(SpikedData data, TwoLayerNetwork network) {
    return new Scenario("scenario", data, network, List.of(), network.isConvex() ? 1 : 4);
  }

  /** With every spike at this strength. */
  public Scenario rho(double strength) {
    double[] rho = new double[data.spikes()];
    Arrays.fill(rho, strength);
    return on(new SpikedData(data.clusters(), rho, data.overlaps(), data.eta(), data.gaussian()));
  }

  public Scenario eta(double noise) {
    return on(new SpikedData(data.clusters(), data.rho(), data.overlaps(), noise, data.gaussian()));
  }

  public Scenario lambda(double strength) {
    TwoLayerNetwork changed = network.with(network.activation(), network.loss(), strength);
    return new Scenario(name, data, changed, starts, randomStarts);
  }

  private Scenario on(SpikedData other) {
    return new Scenario(name, other, network, starts, randomStarts);
  }
}
