package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.drift.Profile;
import io.cavity.inference.Method;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Audience;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.targets.Answers;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.RowName;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Scores;
import io.cavity.targets.Truth;
import io.cavity.tuning.Hyperparameters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Teaches a model that keeps no rows one row at a time. Not thread-safe. */
public final class Learner {
  private final Model start;
  private final OnlineFields fields;
  private final RunningHead head;
  private final Deque<RowKey> latest;
  private final StreamNotices notes;
  private Origin origin;
  private Hyperparameters hyperparameters;
  private Encoding encoding;
  private Encoder encoder;
  private Optional<Profile> profile;

  Learner(Model model, List<Notice> earlier) {
    if (!(model.kept() instanceof KeptTotals totals)) {
      throw new InputException(
          Code.METHOD_CANNOT,
          "A %s model is solved on all its rows at once. Use update.",
          model.origin().method());
    }
    start = model;
    fields = new OnlineFields(totals.posterior());
    head = model.target().running(model.head(), totals.scores(), fields);
    latest = new ArrayDeque<>(totals.latest());
    notes = new StreamNotices(earlier);
    origin = model.origin().continued(Method.ONLINE, model.origin().source());
    hyperparameters = model.hyperparameters();
    encoding = model.encoding();
    encoder = encoding.encoder();
    profile = totals.profile();
  }

  /** Goes on from a model as if it had never stopped. */
  public static Learner after(Model model) {
    String text =
        "A sparse model keeps no rows, so it goes on online. Its running error starts from its leave-one-out totals."
            + (model.noiseField().isPresent()
                ? " Its noise field cannot go online, so from here on every row has the same noise."
                : "");
    boolean wasOnline = model.origin().method().streams();
    return new Learner(
        model, wasOnline ? List.of() : List.of(Notice.of(Code.CONTINUED_ONLINE, text)));
  }

  /** Learns one row of numbers, and gives it as it was predicted before. */
  public Answers learn(double[] row, String label) {
    if (encoding.isMissingLabel(label)) {
      throw new InputException(
          Code.BAD_ANSWER, "'%s' means no label, so there is nothing to learn.", label);
    }
    List<Answers> before = new ArrayList<>();
    Table table =
        Tables.of(new double[][] {row}).withColumn(encoding.labelColumn(), List.of(label));
    learn(table, name -> RowName.numbered(head.rows()), before::add);
    return before.get(0);
  }

  /** Learns the rows that have a label, in order. If a cell cannot be read, no row is learnt. */
  public void learn(Table rows) {
    int offset = notes.rowsRead(rows.source());
    learn(rows, name -> name.within(offset, foreignSource(rows)), before -> {});
  }

  /** Learns some of a table's rows, which keep their numbers in it. */
  void learn(Table table, int[] rows) {
    learn(
        table.rows(rows),
        name ->
            new RowName(rows[name.number() - 1] + 1, name.place(), name.id())
                .within(0, foreignSource(table)),
        before -> {});
  }

  private String foreignSource(Table rows) {
    return rows.source().equals(start.origin().source()) ? "" : rows.source();
  }

  private void learn(Table table, UnaryOperator<RowName> rename, Consumer<Answers> eachRow) {
    List<Notice> news = new ArrayList<>();
    Examples examples = takeUp(table, news);
    List<RowKey> keys = RowKey.of(encoding, examples);
    if (notes.isFresh()) { // the same file a second time is a common slip
      RowKey.repeats(List.copyOf(latest), keys, encoding.hasDeclaredId(), table.source())
          .ifPresent(news::add);
    }
    if (notes.rowsRead(table.source()) == 0) {
      origin = origin.continued(Method.ONLINE, table.source());
    }
    int[] unlabelled =
        examples.count() < table.rowCount() ? encoder.unlabelledRows(table) : new int[0];
    notes.read(table, unlabelled, news);
    for (int i = 0; i < examples.count(); i++) {
      double[] inputs = examples.inputs()[i];
      RowName name = examples.names().get(i);
      try {
        Truth label = examples.labels().get(i);
        eachRow.accept(
            head.learn(encoding, inputs, label, examples.weights()[i], () -> rename.apply(name)));
      } catch (InputException e) {
        Place place = Place.in(table.source()).row(name.place());
        throw new InputException(e.notice().within("%s: %s", place, e.notice()), e);
      }
      profile = profile.map(seen -> seen.plus(new double[][] {inputs}, encoding.width()));
      latest.addLast(keys.get(i));
      if (latest.size() > RowKey.MOST_KEPT) {
        latest.removeFirst();
      }
    }
  }

  /** Reads a block, and only then grows by the labels, categories and columns that it brings. */
  private Examples takeUp(Table table, List<Notice> news) {
    Encoding.Grown growth = encoding.grownBy(table, news::add);
    growth.encoding().requireRareMarkers(table);
    Encoder next = growth.encoding().encoderAfter(encoder);
    Examples examples = start.target().read(table, growth.encoding(), next);
    if (growth.encoding().width() > encoding.width()) {
      Columns columns = TrainingSet.columnsOf(growth.encoding());
      hyperparameters = hyperparameters.covering(columns);
      fields.widen(hyperparameters.covariance(columns), growth::widen);
      profile = profile.map(seen -> seen.widened(growth::widen));
    }
    encoding = growth.encoding();
    encoder = next;
    return examples;
  }

  public Scores runningError() {
    return head.scores();
  }

  public Model snapshot() {
    List<Notice> notices = notes.all(encoder);
    Head fixed = head.snapshot(encoding, notices);
    Kept kept =
        new KeptTotals(
            fields.posterior(),
            head.scores(),
            Optional.empty(),
            List.copyOf(latest),
            new double[0],
            profile,
            Optional.empty());
    Origin now = origin.with(notices.stream().distinct().toList(), Audience.EVERYONE);
    return new Model(
        now,
        encoding,
        start.target().under(encoding),
        hyperparameters,
        kept,
        Optional.empty(),
        fixed);
  }
}
