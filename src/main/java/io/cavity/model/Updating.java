package io.cavity.model;

import io.cavity.InputException;
import io.cavity.inference.Solution;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Growth;
import io.cavity.table.Renewal;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds rows to a model that has kept its own, and solves it again. */
final class Updating {
  private final Parts before;
  private final Knowledge.Rows kept;
  private final List<String> warnings;
  private final Encoding encoding;
  private final Examples examples;
 private final String source;

  Updating(Parts before, Knowledge.Rows kept, Table table) {
    this.before = before;
    this.kept = kept;
    warnings = new ArrayList<>(table.warnings());
    Growth growth = before.encoding().grownBy(table, warnings::add);
    encoding = growth.encoding();
    Encoder encoder = encoding.encoder();
    Examples added = Examples.of(table, encoding, encoder);
    if (added.count() < table.rowCount()) {
      warnings.add(Examples.leftOut(table.rowCount() - added.count(), added.firstGap(table)));
    }
    warnings.addAll(encoder.warnings());
    Examples old = kept.examples();
    int[] renumbered =
        before.encoding().classes().stream().mapToInt(encoding.classes()::indexOf).toArray();
    String foreign = table.source().equals(before.origin().source()) ? "" : table.source();
    examples =
        new Examples(
            Stream.concat(
                    Arrays.stream(old.inputs()).map(growth::widen), Arrays.stream(added.inputs()))
                .toArray(double[][]::new),
            IntStream.concat(
                    Arrays.stream(old.labels()).map(k -> renumbered[k]),
                    Arrays.stream(added.labels()))
                .toArray(),
            Stream.concat(
                    old.names().stream(),
                    added.names().stream().map(name -> name.within(0, foreign)))
                .toList());
    RowKey.repeats(old.keys(before.encoding()), added.keys(encoding), encoding.hasDeclaredId(), table.source()).ifPresent(warnings::add);
    source = before.origin().with(table.source());
  }

  /** Under the same encoding and hyperparameters. */
  Classifier held(Settings settings) {
    List<Solution.Start> warm =
        encoding.classes().equals(before.encoding().classes()) && kept.examples().count() > 0
            ? kept.posterior().solutions().stream()
                .map(s -> s.start().paddedTo(examples.count()))
                .toList()
            : List.of();
    return new Training(settings, source, encoding, examples, warnings)
        .dense(warm);
  }

  Classifier retuned(Settings settings) {
    if (examples.count() == 0) {
      throw new InputException("--retune needs labelled rows, and there are none.");
    }
    Renewal renewal = encoding.renewedOn(examples.inputs());
    Examples recoded = new Examples(renewal.rows(), examples.labels(), examples.names());
    return new Training(settings, source, renewal.encoding(), recoded, warnings)
        .dense(List.of());
  }
}
