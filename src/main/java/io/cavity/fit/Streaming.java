package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.option.Options;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.inspection.Inspection;
import io.cavity.targets.Examples;
import io.cavity.targets.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Starts online learners, and feeds them tables. The first rows settle encoding and kernel, through
 * the {@link Pipeline}.
 */
public final class Streaming {
  private static final int BLOCK = 4096;

  private Streaming() {}

  /** Under an encoding that no real row has shaped. */
  public static Learner learner(Plan plan, String source, Encoding blank) {
    TrainingSet none = new TrainingSet(source, blank, plan.target(), Examples.NONE, List.of());
    return learner(new Pipeline(plan, none));
  }

  /** It has not yet learnt the rows. */
  public static Learner learner(Plan plan, Table first) {
    List<Notice> notices = new ArrayList<>(first.notices());
    Encoding encoding = Encoding.ofFirstRows(first, plan.schema(), notices::add);
    Inspection inspection = encoding.inspect(first);
    notices.addAll(inspection.look());
    if (encoding.groupColumn().isPresent()) {
      notices.add(
          Notice.of(
              Code.METHOD_CANNOT,
              "The running error of {method online} takes no account of {group}. Folds by group (evaluate) do."));
    }
    if (encoding.grouping().isOn() && inspection.hasManyCopies()) {
      notices.add(
          Notice.of(
              Code.REPEATED_ROWS,
              "%s: many rows are copies of others, which flatters the running error of {method online}. Folds (evaluate) hold them out together.",
              Place.in(first.source())));
    }
    plan.progress().warn(notices);
    return learner(pipeline(plan, first, encoding, notices));
  }

  private static Pipeline pipeline(
      Plan plan, Table first, Encoding encoding, List<Notice> notices) {
    Examples examples =
        TrainingSet.read(plan.target(), first, encoding, encoding.encoder(), ignored -> {});
    return new Pipeline(
        plan, new TrainingSet(first.source(), encoding, plan.target(), examples, notices));
  }

  private static Learner learner(Pipeline first) {
    Model blank = first.run();
    return new Learner(blank, blank.notices());
  }

  static Model fit(Plan plan, Table table) {
    Learner learner = learner(plan, slice(table, 0, plan.get(Options.FIRST_ROWS)));
    return checked(feed(learner, table, plan.progress()));
  }

  /** Under an encoding that already covers the table. */
  static Model fit(Plan plan, Table table, Encoding encoding, List<Notice> notices) {
    Table first = slice(table, 0, plan.get(Options.FIRST_ROWS));
    Learner learner = learner(pipeline(plan, first, encoding, notices).underOldEncoding());
    return feed(learner, table, plan.progress());
  }

  static Model fit(Plan plan, TableReader reader) {
    Table first =
        reader
            .next(plan.get(Options.FIRST_ROWS))
            .orElseThrow(
                () -> new InputException(Code.TOO_FEW_ROWS, "The table has already been read."));
    Learner learner = learner(plan, first);
    learner.learn(first);
    return checked(feed(learner, reader, plan.progress()));
  }

  static Model feed(Learner learner, Table table, Progress progress) {
    for (int from = 0; from == 0 || from < table.rowCount(); from += BLOCK) {
      learner.learn(slice(table, from, BLOCK));
      progress.update("Learning", (double) from / Math.max(1, table.rowCount()));
    }
    return learner.snapshot();
  }

  static Model feed(Learner learner, TableReader reader, Progress progress) {
    for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
      learner.learn(block.get());
      Scores running = learner.runningError();
      progress.status(
          "Learning: %s rows, running error %s"
              .formatted(running.rows(), running.summary().error().text()));
    }
    return learner.snapshot();
  }

  private static Table slice(Table table, int from, int count) {
    return table.rows(
        IntStream.range(from, (int) Math.min(table.rowCount(), (long) from + count)).toArray());
  }

  /** The first rows need not show every label, so the labels are judged at the end. */
  private static Model checked(Model model) {
    model.target().require(model.origin().source(), model.encoding());
    return model;
  }
}
