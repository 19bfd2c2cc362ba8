package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.inspection.Inspection;
import io.cavity.targets.Examples;
import io.cavity.targets.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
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
    TrainingSet none = new TrainingSet(source, blank, plan.target(blank), Examples.NONE, List.of());
    return learner(new Pipeline(plan, none));
  }

  /** It has not yet learnt the rows. */
  public static Learner learner(Plan plan, Table first) {
    return learner(plan, first, first);
  }

  /** The encoding comes from rows in their file's order, which tells a counter from an input. */
  private static Learner learner(Plan plan, Table sample, Table first) {
    List<Notice> notices = new ArrayList<>(sample.notices());
    Encoding encoding = Encoding.ofFirstRows(sample, plan.schema(), notices::add);
    encoding
        .encoder()
        .requireEvent(first, "Check {label} and {event}, or look at more {first-rows}.");
    Inspection inspection = encoding.inspect(sample);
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
              Place.in(sample.source())));
    }
    plan.progress().warn(notices);
    return learner(pipeline(plan, first, encoding, notices));
  }

  private static Pipeline pipeline(
      Plan plan, Table first, Encoding encoding, List<Notice> notices) {
    Examples examples =
        TrainingSet.read(plan.target(encoding), first, encoding, encoding.encoder(), ignored -> {});
    return new Pipeline(
        plan, new TrainingSet(first.source(), encoding, plan.target(encoding), examples, notices));
  }

  private static Learner learner(Pipeline first) {
    Model blank = first.run();
    return new Learner(blank, blank.notices());
  }

  static Model fit(Plan plan, Table table) {
    return new Fit(plan).whole(table);
  }

  /** Under an encoding that already covers the table. */
  static Model fit(Plan plan, Table table, Encoding encoding, List<Notice> notices) {
    Optional<Shuffling.Order> order = Shuffling.of(plan.settings()).orderFor(table, encoding);
    Table first = firstRows(plan, table, order);
    Learner learner = learner(pipeline(plan, first, encoding, notices).underOldEncoding());
    return feed(learner, table, order, plan.progress());
  }

  static Model fit(Plan plan, TableReader reader) {
    return Shuffling.of(plan.settings())
        .learn(reader, rows -> present(rows.next(plan.get(Options.FIRST_ROWS))), new Fit(plan));
  }

  static Model update(Model model, Table table, Progress progress) {
    return new Update(model, progress).whole(table);
  }

  static Model update(Model model, TableReader reader, boolean inOrder, Progress progress) {
    Settings options = model.origin().options();
    return Shuffling.of(inOrder ? options.with(Options.IN_ORDER, true) : options)
        .learn(reader, rows -> present(rows.next()), new Update(model, progress));
  }

  private record Fit(Plan plan) implements Shuffling.Course {
    @Override
    public Encoding encoding(Table first) {
      return Encoding.ofFirstRows(first, plan.schema(), toldLater -> {});
    }

    @Override
    public Model whole(Table table) {
      Table start = firstRows(plan, table, Optional.empty());
      // The first rows of a sorted column of numbers may well look like classes.
      LabelKind kind = Encoding.kindOf(table, plan.schema());
      boolean isMisleading =
          kind != LabelKind.CLASSES || kind != Encoding.kindOf(start, plan.schema());
      return new Fit(isMisleading ? plan.with(Keys.PRESUMED, kind) : plan).whole(table, start);
    }

    private Model whole(Table table, Table start) {
      Shuffling shuffling = Shuffling.of(plan.settings());
      Encoding encoding = encoding(start);
      Optional<Shuffling.Order> order = shuffling.orderFor(table, encoding);
      if (order.isEmpty()) {
        try {
          return checked(feed(learner(plan, start), table, order, plan.progress()));
        } catch (InputException e) {
          order = Optional.of(shuffling.after(e, table, encoding));
        }
      }
      Learner learner = learner(plan, table, firstRows(plan, table, order));
      return checked(feed(learner, table, order, plan.progress()));
    }

    @Override
    public Model streamed(Table first, Supplier<Optional<Table>> more) {
      return checked(feed(learner(plan, first), first, more, plan.progress()));
    }
  }

  private record Update(Model model, Progress progress) implements Shuffling.Course {
    @Override
    public Encoding encoding(Table first) {
      return model.encoding();
    }

    @Override
    public Model whole(Table table) {
      Optional<Shuffling.Order> order =
          Shuffling.of(model.origin().options()).orderFor(table, model.encoding());
      return feed(Learner.after(model), table, order, progress);
    }

    @Override
    public Model streamed(Table first, Supplier<Optional<Table>> more) {
      return feed(Learner.after(model), first, more, progress);
    }
  }

  private static Table present(Optional<Table> first) {
    return first.orElseThrow(
        () -> new InputException(Code.TOO_FEW_ROWS, "The table has already been read."));
  }

  private static Model feed(
      Learner learner, Table table, Optional<Shuffling.Order> order, Progress progress) {
    for (int from = 0; from == 0 || from < table.rowCount(); from += BLOCK) {
      learner.learn(table, positions(table, order, from, BLOCK));
      progress.update("Learning", (double) from / Math.max(1, table.rowCount()));
    }
    return learner.snapshot().noting(order.map(Shuffling.Order::notice));
  }

  private static Model feed(
      Learner learner, Table first, Supplier<Optional<Table>> more, Progress progress) {
    for (Optional<Table> block = Optional.of(first); block.isPresent(); block = more.get()) {
      learner.learn(block.get());
      Scores running = learner.runningError();
      progress.status(
          "Learning: %s rows, running error %s"
              .formatted(running.rows(), running.summary().error().text()));
    }
    return learner.snapshot();
  }

  private static Table firstRows(Plan plan, Table table, Optional<Shuffling.Order> order) {
    return table.rows(positions(table, order, 0, plan.get(Options.FIRST_ROWS)));
  }

  /** Of so many rows in the order in which they are learnt. */
  private static int[] positions(
      Table table, Optional<Shuffling.Order> order, int from, int count) {
    int to = (int) Math.min(table.rowCount(), (long) from + count);
    return order
        .map(other -> Arrays.copyOfRange(other.rows(), from, to))
        .orElseGet(() -> IntStream.range(from, to).toArray());
  }

  /** The first rows need not show every label, so the labels are judged at the end. */
  private static Model checked(Model model) {
    model.target().require(model.origin().source(), model.encoding());
    return model;
  }
}
