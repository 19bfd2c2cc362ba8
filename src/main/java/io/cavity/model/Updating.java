package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Solution;
import io.cavity.linalg.Algebra;
import io.cavity.model.option.Options;
import io.cavity.model.option.Settings;
import io.cavity.model.state.Examples;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import io.cavity.model.state.RowKey;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Growth;
import io.cavity.table.Renewal;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Adds rows to a model that has kept its own, and sends them all through the {@link Pipeline}
 * again.
 */
final class Updating {
  private final FittedModel before;
  private final KeptData.Rows kept;
  private final TrainingSet all;

  Updating(FittedModel before, KeptData.Rows kept, Table table) {
    this.before = before;
    this.kept = kept;
    List<Notice> notices = new ArrayList<>(table.notices());
    Growth growth = before.encoding().grownBy(table, notices);
    Encoding encoding = growth.encoding();
    Encoder encoder = encoding.encoder();
    Examples added = Examples.of(table, encoding, encoder);
    if (added.count() < table.rowCount()) {
      notices.add(Encoder.unlabelled(table.rowCount() - added.count(), added.firstGap(table)));
    }
    notices.addAll(encoder.notices());
    notices.addAll(encoding.inspect(table).look().notices());
    RowKey.repeats(
            kept.keys(before.encoding()),
            added.keys(encoding),
            encoding.hasDeclaredId(),
            table.source())
        .ifPresent(notices::add);

    Examples old = kept.examples();
    int[] renumbered =
        before.encoding().classes().stream().mapToInt(encoding.classes()::indexOf).toArray();
    Examples widened =
        new Examples(
            Arrays.stream(old.inputs()).map(growth::widen).toArray(double[][]::new),
            Arrays.stream(old.labels()).map(k -> renumbered[k]).toArray(),
            old.names());
    String foreign = table.source().equals(before.origin().source()) ? "" : table.source();
    List<RowName> names = added.names().stream().map(name -> name.within(0, foreign)).toList();
    Examples examples = widened.and(new Examples(added.inputs(), added.labels(), names));
    all =
        new TrainingSet(
            before.origin().sourceAfter(table.source()), encoding, false, examples, notices);
  }

  /** Under the same encoding and hyperparameters. */
  Classifier held(Progress progress) {
    boolean isWarm =
        all.encoding().classes().equals(before.encoding().classes()) && kept.examples().count() > 0;
    List<Solution> solutions = isWarm ? kept.posterior().solutions() : List.of();
    Origin origin = before.origin();
    return Pipeline.fit(
        settings(progress)
            .inheriting(before.hyperparameters(), origin.criterion(), origin.tuningFits()),
        all.startingFrom(
            solutions.stream().map(s -> s.start().paddedTo(all.examples().count())).toList()));
  }

  /** With the scaling renewed, and tuned by the model's own criterion if it had one. */
  Classifier retuned(Progress progress) {
    Examples examples = all.examples();
    if (examples.count() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS, "{retune} needs labelled rows, and there are none.");
    }
    Renewal renewal = all.encoding().renewedOn(examples.inputs());
    Examples recoded = new Examples(renewal.rows(), examples.labels(), examples.names());
    Criterion criterion = before.origin().criterion();
    return Pipeline.fit(
        settings(progress)
            .retuning(before.hyperparameters())
            .with(Options.TUNE, criterion == Criterion.NONE ? Criterion.EVIDENCE : criterion),
        new TrainingSet(all.source(), renewal.encoding(), true, recoded, all.notices()));
  }

  /** Those that the model was fitted with, but for its hyperparameters. */
  private Settings settings(Progress progress) {
    Algebra algebra = kept.posterior().algebra();
    return before
        .settings()
        .with(Settings.PROGRESS, progress)
        .with(Options.BACKEND, algebra.backend())
        .with(Options.THREADS, algebra.workers().threads());
  }
}
