package io.cavity.model;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.inference.Online;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoding;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.tuning.Tuner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Starts online learners, and feeds them tables. The first rows settle encoding and kernel. */
final class Streaming {
  /** Not chosen from the table's size, which a stream does not have. */
  static final int BASIS = 300;

  static final int FIRST_ROWS = 1000;
  private static final int BLOCK = 4096;

  private Streaming() {}

  /** For plain numbers, of which none has been seen. */
  static OnlineLearner learner(Settings settings, List<String> classes, int columns) {
    if (columns < 1) {
      throw new InputException("A learner needs 1 column or more, not " + columns + ".");
    }
    Table blank = Tables.of(new double[1][columns]);
    Encoding encoding =
        Encoding.ofPool(blank, settings.schema.scaling(Scaling.NONE), aboutNoRealRow -> {})
            .withClasses(classes);
    return learner(
        new Training(settings, blank.source(), encoding, Examples.NONE, new ArrayList<>()));
  }

  /** Has not yet learnt the rows. */
  static OnlineLearner learner(Settings settings, Table first) {
    List<String> warnings = new ArrayList<>(first.warnings());
    return learner(
        settings, first, Encoding.ofFirstRows(first, settings.schema, warnings::add), warnings);
  }

  private static OnlineLearner learner(
      Settings settings, Table first, Encoding encoding, List<String> warnings) {
    Examples examples = Examples.of(first, encoding, encoding.encoder());
    return learner(new Training(settings, first.source(), encoding, examples, warnings));
  }

  private static OnlineLearner learner(Training training) {
    Settings settings = training.settings;
    Encoding encoding = training.encoding;
    Tuner.Result tuned = training.tune();
    Covariance covariance = tuned.hyperparameters().covariance(Training.columnsOf(encoding));
    training.requireSolvable(covariance, tuned.hyperparameters().likelihood());
    Online online =
        Online.fromPrior(
            training.algebra,
            covariance,
            tuned.hyperparameters().likelihood(),
            Objects.requireNonNullElse(settings.basis, BASIS));
    int fields = Parts.fieldCount(encoding.classes().size());
    online.inherit(Collections.nCopies(fields, new Online.Heir(0, 0)));
    Knowledge.Summary nothing =
        new Knowledge.Summary(
            online.posterior(),
            new Lazy<>(online::budget),
            new Assessment(encoding.classes(), new Tally(0)),
            List.of(),
            Calibration.PRIOR.curvature(),
            new double[0]);
    Origin origin = training.origin(Method.ONLINE, tuned);
    return new OnlineLearner(
        new Parts(origin, encoding, tuned.hyperparameters(), settings.classPriors, nothing),
        nothing,
        Calibration.PRIOR.sharpness(),
        origin.warnings());
  }

  static Classifier fit(Settings settings, Table table) {
    OnlineLearner learner = learner(settings, slice(table, 0, firstRows(settings)));
    return withClasses(settings, feed(learner, table, settings.progress));
  }

  /** Under an encoding that already covers the table. */
  static Classifier fit(Settings settings, Table table, Encoding encoding, List<String> warnings) {
    return feed(
        learner(settings, slice(table, 0, firstRows(settings)), encoding, warnings),
        table,
        settings.progress);
  }

  static Classifier fit(Settings settings, TableReader reader) {
    Table first =
        reader
            .next(firstRows(settings))
            .orElseThrow(() -> new InputException("The table has already been read."));
    OnlineLearner learner = learner(settings, first);
    learner.learn(first);
    return withClasses(settings, feed(learner, reader, settings.progress));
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

  private static int firstRows(Settings settings) {
    return Objects.requireNonNullElse(settings.firstRows, FIRST_ROWS);
  }

  private static Table slice(Table table, int from, int count) {
    return table.rows(
        IntStream.range(from, (int) Math.min(table.rowCount(), (long) from + count)).toArray());
  }

  /** The first rows may have one class, but a fit must end with more. */
  private static Classifier withClasses(Settings settings, Classifier model) {
    if (model.classes().size() < 2) {
      throw new InputException(
          "%s: the label, column '%s', has only one class, '%s'. A classifier needs two classes or more: choose the label with --label."
              .formatted(
                  model.origin().source(), model.encoding().labelColumn(), model.classes().get(0)));
    }
    settings.classPriors.require(model.classes());
    return model;
  }
}
