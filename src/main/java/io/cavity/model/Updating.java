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
    Growth growth = before.encoding().grownBy(table, notices::add);
    Encoding encoding = growth.encoding();
    encoding.requireRareMarkers(table);
    Encoder encoder = encoding.encoder();
    Examples added = Examples.toLearn(table, encoding, encoder);
    int[] unlabelled = encoder.unlabelledRows(table);
    if (unlabelled.length > 0) {
      notices.add(Encoder.unlabelled(unlabelled.length, table.placeOf(unlabelled[0])));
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
        old.recoded(
            Arrays.stream(old.inputs()).map(growth::widen).toArray(double[][]::new),
            Arrays.stream(old.labels()).map(k -> renumbered[k]).toArray());
    String foreign = table.source().equals(before.origin().source()) ? "" : table.source();
    Examples examples = widened.and(added.renamed(name -> name.within(0, foreign)));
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
            .inheriting(
                before.hyperparameters().covering(FittedModel.columnsOf(all.encoding())),
                origin.criterion(),
                origin.tuningFits()),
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
    Examples recoded = examples.recoded(renewal.rows(), examples.labels());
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
