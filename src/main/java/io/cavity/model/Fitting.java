package io.cavity.model;

import io.cavity.InputException;
import io.cavity.inference.Method;
import io.cavity.inference.Shards;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The ways into a fit. Each encodes its rows, and hands them to the method's own training. */
record Fitting(Settings settings) {
  Fitting {
    settings.requireCoherent();
  }

  Classifier of(Table table) {
    if (settings.method == Method.ONLINE) {
      return Streaming.fit(settings, table);
    }
    List<String> warnings = new ArrayList<>(table.warnings());
    Encoding encoding = Encoding.fit(table, settings.schema, warnings::add);
    settings.classPriors.require(encoding.classes());
    Examples examples = Examples.of(table, encoding, encoding.encoder());
    return new Training(settings, table.source(), encoding, examples, warnings).run();
  }

  Classifier of(TableReader reader) {
    return settings.method == Method.ONLINE ? Streaming.fit(settings, reader) : of(reader.rest());
  }

  Classifier under(Encoding encoding, Table table) {
    List<String> warnings = new ArrayList<>(table.warnings());
    Encoding grown =
        encoding
            .grownBy(table, encoding.classes().isEmpty() ? allAreNew -> {} : warnings::add)
            .encoding();
    if (settings.method == Method.ONLINE) {
      return Streaming.fit(settings, table, grown, warnings);
    }
    Encoder encoder = grown.encoder();
    Examples examples = Examples.of(table, grown, encoder);
    warnings.addAll(encoder.warnings());
    Training training = new Training(settings, table.source(), grown, examples, warnings);
    boolean isPool = examples.count() < table.rowCount() && settings.held == null;
    return (isPool ? training.drawnFrom(grown.encoder().inputs(table)) : training).run();
  }

  Classifier remote(Shards rows, Encoding encoding, Table sample, Supplier<List<String>> warnings) {
    settings.classPriors.require(encoding.classes());
    Examples examples = Examples.of(sample, encoding, encoding.encoder());
    if (examples.count() == 0) {
      throw new InputException(sample.source() + " has no rows with a label.");
    }
    return SparseTraining.remote(
        new Training(settings, sample.source(), encoding, examples, new ArrayList<>()),
        rows,
        warnings);
  }
}
