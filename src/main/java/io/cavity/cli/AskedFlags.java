package io.cavity.cli;

import io.cavity.targets.Asked;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import picocli.CommandLine.Option;

/** The options that add columns to predictions. */
public final class AskedFlags {
  @Option(
      names = "--interval",
      paramLabel = "LEVEL",
      description =
          "Add an interval, such as 0.9: for a new outcome, or for each class's probability.")
  Optional<Double> interval = Optional.empty();

  @Option(
      names = "--quantiles",
      paramLabel = "LEVEL",
      split = ",",
      description = "Add quantiles of a number or a time, such as 0.05,0.5.")
  List<Double> quantiles = new ArrayList<>();

  @Option(
      names = "--above",
      paramLabel = "X",
      split = ",",
      description = "Add the chance that a number is above this.")
  List<Double> above = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      split = ",",
      description = "Add the chance of no event until this time, such as 365,730.")
  List<Double> at = new ArrayList<>();

  public Asked asked() {
    return new Asked(
        interval.map(OptionalDouble::of).orElse(OptionalDouble.empty()), quantiles, above, at);
  }
}
