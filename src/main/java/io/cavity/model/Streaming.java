package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.model.option.Options;
import io.cavity.model.option.Settings;
import io.cavity.model.state.Examples;
import io.cavity.table.Encoding;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.table.encoding.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Starts online learners, and feeds them tables. The first rows settle encoding and kernel, through
 * the {@link Pipeline}.
 */
final class Streaming {
  private static final int BLOCK = 4096;

  private Streaming() {}

  /** For plain numbers, of which none has been seen. */
  static OnlineLearner learner(Settings settings, List<String> classes, int columns) {
    if (columns < 1) {
      throw new InputException(
          Code.BAD_VALUE, "A learner needs 1 column or more, not %s.", columns);
    }
    Table blank = Tables.of(new double[1][columns]);
    Settings unscaled = settings.with(Options.SCALE, Scaling.NONE);
    Encoding encoding =
        Encoding.ofPool(blank, unscaled.schema(), aboutNoRealRow -> {}).withClasses(classes);
    return learner(
        unscaled, new TrainingSet(blank.source(), encoding, true, Examples.NONE, List.of()));
  }

  /** Has not yet learnt the rows. */
  static OnlineLearner learner(Settings settings, Table first) {
    List<Notice> notices = new ArrayList<>(first.notices());
    Encoding encoding = Encoding.ofFirstRows(first, settings.schema(), notices::add);
    notices.addAll(encoding.inspect(first).look().notices());
    if (encoding.columnFor(Role.GROUP).isPresent()) {
      notices.add(
          Notice.of(
              Code.METHOD_CANNOT,
              "The running error of {method online} takes no account of {group}. Folds by group (evaluate) do."));
    }
    settings.get(Settings.PROGRESS).warn(notices);
    Examples examples = Examples.toLearn(first, encoding, encoding.encoder());
    return learner(settings, new TrainingSet(first.source(), encoding, true, examples, notices));
  }

  private static OnlineLearner learner(Settings settings, TrainingSet first) {
    Classifier blank = Pipeline.fit(settings, first);
    return blank.learner(blank.notices());
  }

  static Classifier fit(Settings settings, Table table) {
    OnlineLearner learner = learner(settings, slice(table, 0, settings.get(Options.FIRST_ROWS)));
    return withClasses(settings, feed(learner, table, settings.get(Settings.PROGRESS)));
  }

  /** Under an encoding that already covers the table. */
  static Classifier fit(Settings settings, Table table, Encoding encoding, List<Notice> notices) {
    Examples first =
        Examples.toLearn(
            slice(table, 0, settings.get(Options.FIRST_ROWS)), encoding, encoding.encoder());
    OnlineLearner learner =
        learner(settings, new TrainingSet(table.source(), encoding, false, first, notices));
    return feed(learner, table, settings.get(Settings.PROGRESS));
  }

  static Classifier fit(Settings settings, TableReader reader) {
    Table first =
        reader
            .next(settings.get(Options.FIRST_ROWS))
            .orElseThrow(
                () -> new InputException(Code.TOO_FEW_ROWS, "The table has already been read."));
    OnlineLearner learner = learner(settings, first);
    learner.learn(first);
    return withClasses(settings, feed(learner, reader, settings.get(Settings.PROGRESS)));
  }

  static Classifier feed(OnlineLearner learner, Table table, Progress progress) {
    for (int from = 0; from == 0 || from < table.rowCount(); from += BLOCK) {
      learner.learn(slice(table, from, BLOCK));
      progress.update("Learning", (double) from / Math.max(1, table.rowCount()));
    }
    return learner.snapshot();
  }

  static Classifier feed(OnlineLearner learner, TableReader reader, Progress progress) {
    for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
      learner.learn(block.get());
      Assessment running = learner.runningError();
      progress.status(
          "Learning: %s rows, running error %s %%"
              .formatted(running.rows(), Math.round(1000 * running.errorRate()) / 10.0));
    }
    return learner.snapshot();
  }

  private static Table slice(Table table, int from, int count) {
    return table.rows(
        IntStream.range(from, (int) Math.min(table.rowCount(), (long) from + count)).toArray());
  }

  /** The first rows may have one class, but a fit must end with more. */
  private static Classifier withClasses(Settings settings, Classifier model) {
    if (model.classes().size() < 2) {
      throw new InputException(
          Code.TOO_FEW_CLASSES,
          "%s: the label, column '%s', has only one class, '%s'. A classifier needs two classes or more: choose the label with {label}.",
          Place.in(model.origin().source()),
          model.encoding().labelColumn(),
          model.classes().get(0));
    }
    Pipeline.requireKnownClasses(settings, model.classes());
    return model;
  }
}
