package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The weights of a table that a fitted model is given. */
final class WeightFlags {
  @Option(
      names = "--weight",
      paramLabel = "COLUMN",
      description = "Each row's weight. Default: as in the fit.")
  Optional<String> weight = Optional.empty();

  @Option(
      names = "--counts",
      paramLabel = "COLUMN",
      description = "In place of weights, how many times each row was seen.")
  Optional<String> counts = Optional.empty();

  Table appliedTo(Table table) {
    refuseBoth();
    return weight.map(table::weightedBy).or(() -> counts.map(table::countedBy)).orElse(table);
  }

  void applyTo(TableReader reader) {
    refuseBoth();
    weight.ifPresent(reader::weightedBy);
    counts.ifPresent(reader::countedBy);
  }

  private void refuseBoth() {
    if (weight.isPresent() && counts.isPresent()) {
      throw new InputException(Code.CONFLICTING_SETTINGS, "Give {weight} or {counts}, not both.");
    }
  }
}
