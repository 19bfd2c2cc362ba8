package io.cavity.query;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.fit.Model;
import io.cavity.linalg.Lazy;
import io.cavity.model.Trainer;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.cell.NumberText;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A pool on its way to being labelled. It starts from whatever labels the pool has, even none.
 * Immutable: an answer gives a new state, and a state depends only on its answers.
 *
 * <pre>{@code
 * Labelling state = Labelling.of(Trainer.defaults(), pool, List.of());
 * int row = state.next(Query.defaults()).rows().get(0);
 * state = state.answer(row, "spam");
 * }</pre>
 *
 * <p>The encoding comes from the whole pool. The hyperparameters are tuned again whenever the
 * labels have grown by a quarter. Unless the trainer says what kind the label is, the labels so far
 * decide that. A trainer that is {@link Rule#suited} to seeking takes them for numbers if it can.
 */
public final class Labelling implements Noticed {
  private static final double GROWTH = 1.25;

  /** Up to so many numbers, each is tuned on: a fit costs far less than an experiment. */
  private static final int FEW_NUMBERS = 50;

  /** The gain in log evidence for which the starting values are given up. */
  private static final double DECISIVE = 5;

  /**
   * What was said of a row.
   *
   * @param row its position in the pool, from 0
   * @param label empty if the row was skipped. A time that was censored ends in a plus sign.
   */
  public record Answer(int row, String label) {
    public boolean isSkip() {
      return label.isEmpty();
    }
  }

  /** What no answer changes. The labels are the pool's own, empty where it has none. */
  private record Start(
      Trainer trainer,
      Table pool,
      Encoding inputs,
      List<String> values,
      List<String> labels,
      Optional<Endings> endings,
      List<Notice> notices) {
    /** What an answer puts in the label's column. */
    String cell(String answer) {
      return endings.isPresent() ? Endings.time(answer) : answer;
    }
  }

  /**
   * A model tuned on the pool's labels and the first so many labels of the answers, and the one
   * whose values guide the queries, if that is another.
   */
  private record Tuning(List<Answer> taught, Lazy<Model> model, Lazy<Optional<Model>> guide) {}

  private final Start start;
  private final List<Answer> answers;
  private final Encoding encoding;
  private final Tuning tuning;
  private final Lazy<Model> model;

  /** It takes over the tuning of an earlier state, if that is on the same labels. */
  private Labelling(Start start, List<Answer> answers, Optional<Labelling> earlier) {
    this.start = start;
    this.answers = List.copyOf(answers);
    encoding = encodingFor(start, tableOf(start, answers));
    List<Answer> taught = tunedOn(start, encoding, answers);
    tuning =
        earlier
            .filter(other -> other.tuning.taught.equals(taught))
            .filter(other -> other.encoding.label().equals(encoding.label()))
            .map(other -> other.tuning)
            .orElseGet(() -> tuningOn(start, encoding, taught));
    boolean isCurrent = !hasClasses(encoding) && taught.equals(labelsAmong(answers));
    model = isCurrent ? tuning.model : new Lazy<>(() -> fitLike(tuning.model.get()));
  }

  /** The values are any labels that are known beforehand, such as classes. */
  public static Labelling of(Trainer trainer, Table pool, List<String> values) {
    List<Notice> notices = new ArrayList<>(pool.notices());
    Trainer told = values.isEmpty() ? trainer : trainer.presuming(LabelKind.CLASSES);
    Encoding blank = Encoding.ofPool(pool, told.schema(), notices::add);
    Encoding encoding = told.plan().target(blank).expecting(blank, values);
    if (!values.isEmpty() && !hasClasses(encoding)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "{classes} is not for {target %s}.", encoding.label().kind());
    }
    notices.addAll(encoding.inspectInputs(pool));
    if (!encoding.encoder().hasLabels(pool)) {
      notices.add(
          Notice.of(
              Code.NO_SUCH_COLUMN,
              "%s has no column '%s', so labelling starts from your answers alone. If another column already holds labels, name that one with {label}.",
              Place.in(pool.source()),
              encoding.labelColumn()));
    }
    if (!hasClasses(encoding) && encoding.encoder().hasLabels(pool)) {
      requireValues(encoding, pool);
    }
    boolean[] labelled = encoding.encoder().labelled(pool);
    List<String> labels =
        IntStream.range(0, labelled.length)
            .mapToObj(row -> labelled[row] ? pool.text(row, encoding.labelColumn()) : "")
            .toList();
    Start start =
        new Start(
            told, pool, encoding, values, labels, Endings.of(encoding, pool), List.copyOf(notices));
    return new Labelling(start, List.of(), Optional.empty());
  }

  private static boolean hasClasses(Encoding encoding) {
    return encoding.label().kind().hasClasses();
  }

  private static Encoding encodingFor(Start start, Table table) {
    Schema schema = start.trainer.schema().label(start.inputs.labelColumn());
    Label label = Encoding.labelSoFar(table, schema, ignored -> {});
    Encoding blank = start.inputs.with(label);
    if (!hasClasses(blank)) {
      requireValues(blank, table);
    }
    return start.trainer.plan().target(blank).expecting(blank, start.values);
  }

  /** Every label must be one, where a later answer has shown that an earlier is none too. */
  private static void requireValues(Encoding encoding, Table table) {
    boolean[] labelled = encoding.encoder().labelled(table);
    for (int row = 0; row < labelled.length; row++) {
      String text = table.text(row, encoding.labelColumn());
      if (!labelled[row] && !encoding.isMissingLabel(text)) {
        throw new InputException(
            Code.BAD_ANSWER,
            "%s: the label '%s' looks like a code for a missing value. Name it with {missing}, or if it is a value, give the label to {numeric}.",
            table.placeOf(row),
            text);
      }
    }
  }

  /** The best rows that have been neither labelled nor skipped. */
  public Picks next(Query query) {
    boolean[] closed = closed(answers);
    Model guide = tuning.guide.get().map(this::fitLike).orElseGet(this::model);
    Encoder encoder = guide.encoding().encoder();
    double[][] inputs = encoder.inputs(start.pool);
    return query.pick(guide, start.pool, encoder, inputs, row -> closed[row], new ArrayList<>());
  }

  public Labelling answer(int row, String label) {
    if (encoding.isMissingLabel(start.cell(label))) {
      throw new InputException(
          Code.BAD_ANSWER,
          "'%s' would be read as no label. Skip the row"
              + (hasClasses(encoding) ? ", or give {exact-labels}." : "."),
          label);
    }
    if (!hasClasses(encoding) && !Numbers.isWritten(start.cell(label))) {
      throw new InputException(
          Code.BAD_ANSWER,
          "'%s' is not a number. Type one, or skip the row. For labels of another kind, start again with {target}.",
          label);
    }
    Labelling next = and(new Answer(row, label));
    next.encoding.grownBy(next.table(), ignored -> {}); // refuses a doubtful spelling now
    return next;
  }

  public Labelling skip(int row) {
    return and(new Answer(row, ""));
  }

  /** Without the last answer, if there is one. */
  public Labelling undo() {
    return with(answers.subList(0, Math.max(0, answers.size() - 1)));
  }

  private Labelling and(Answer answer) {
    return with(Stream.concat(answers.stream(), Stream.of(answer)).toList());
  }

  /** With these answers in place of its own, such as those of an earlier sitting. */
  public Labelling with(List<Answer> others) {
    closed(others);
    return new Labelling(start, others, Optional.of(this));
  }

  private boolean[] closed(List<Answer> given) {
    boolean[] closed = new boolean[start.pool.rowCount()];
    IntStream.range(0, closed.length)
        .forEach(row -> closed[row] = !start.labels.get(row).isEmpty());
    for (Answer answer : given) {
      if (answer.row < 0 || answer.row >= closed.length || closed[answer.row]) {
        throw new InputException(
            Code.BAD_ANSWER,
            "Row %s of %s is not one that is left to label.",
            answer.row + 1,
            Place.in(start.pool.source()));
      }
      closed[answer.row] = true;
    }
    return closed;
  }

  private static List<Answer> labelsAmong(List<Answer> given) {
    return given.stream().filter(answer -> !answer.isSkip()).toList();
  }

  /** The labels that tuning has seen. A number beyond all before it may change the whole scale. */
  private static List<Answer> tunedOn(Start start, Encoding encoding, List<Answer> given) {
    List<Answer> labels = labelsAmong(given);
    int own = (int) start.labels.stream().filter(label -> !label.isEmpty()).count();
    int tuned = own;
    while ((int) (GROWTH * tuned) + 1 <= own + labels.size()) {
      tuned = (int) (GROWTH * tuned) + 1;
    }
    if (hasClasses(encoding) || labels.isEmpty()) {
      return labels.subList(0, tuned - own);
    }
    double[] values = encoding.encoder().targets(tableOf(start, labels));
    DoubleSummaryStatistics range =
        IntStream.range(0, values.length)
            .filter(row -> !start.labels.get(row).isEmpty() && !Double.isNaN(values[row]))
            .mapToDouble(row -> values[row])
            .summaryStatistics();
    for (int count = own + 1; count <= own + labels.size(); count++) {
      int row = labels.get(count - own - 1).row;
      boolean isRecord = values[row] < range.getMin() || values[row] > range.getMax();
      tuned = isRecord || count <= FEW_NUMBERS ? Math.max(tuned, count) : tuned;
      DoubleStream.of(values[row]).filter(Double::isFinite).forEach(range);
    }
    return labels.subList(0, tuned - own);
  }

  private static Tuning tuningOn(Start start, Encoding encoding, List<Answer> taught) {
    Table table = tableOf(start, taught);
    Lazy<Model> tuned = new Lazy<>(() -> start.trainer.model(table, encoding));
    return new Tuning(
        taught,
        tuned,
        new Lazy<>(
            () ->
                hasClasses(encoding)
                    ? cautious(start.trainer, encoding, table, tuned.get())
                    : Optional.empty()));
  }

  /**
   * Rows near the boundary look like coin tosses, so a few of them can lead tuning astray, and the
   * next queries after it. Queries keep the starting values until the tuned ones are clearly
   * better.
   */
  private static Optional<Model> cautious(
      Trainer trainer, Encoding encoding, Table table, Model tuned) {
    Table blank =
        table.withColumn(encoding.labelColumn(), Collections.nCopies(table.rowCount(), ""));
    Model untuned = trainer.inherit(trainer.model(blank, encoding)).model(table, encoding);
    return tuned.logEvidence() - untuned.logEvidence() > DECISIVE
        ? Optional.empty()
        : Optional.of(untuned);
  }

  private Model fitLike(Model other) {
    return start.trainer.inherit(other).model(table(), encoding);
  }

  private static Table tableOf(Start start, List<Answer> answers) {
    Map<Integer, String> typed =
        labelsAmong(answers).stream().collect(Collectors.toMap(Answer::row, Answer::label));
    String[] labels = start.labels.toArray(String[]::new);
    answers.forEach(answer -> labels[answer.row] = start.cell(answer.label));
    return start
        .endings
        .map(endings -> endings.filled(start.pool, typed))
        .orElse(start.pool)
        .withTyped(start.inputs.labelColumn(), Arrays.asList(labels));
  }

  /** The pool, with a label column that holds every label so far. */
  public Table table() {
    return tableOf(start, answers);
  }

  /** Fitted to every label so far. It may have one class, or none. */
  public Model model() {
    return model.get();
  }

  /** Whether the pool or the answers hold any label. */
  public boolean hasLabels() {
    return model().selfAssessment().rows() > 0;
  }

  /** Whether answers fill this column, as they do the label's and that of a time's event. */
  public boolean fills(String column) {
    return column.equals(encoding.labelColumn())
        || start.endings.filter(endings -> endings.column().equals(column)).isPresent();
  }

  /** Whether the pool's own label of a row says what this answer does. */
  boolean repeats(Answer answer) {
    Table answered = tableOf(start, List.of(answer));
    return answered.columnNames().stream()
        .filter(this::fills)
        .allMatch(
            column ->
                NumberText.key(answered.text(answer.row, column))
                    .equals(NumberText.key(start.pool.text(answer.row, column))));
  }

  /** Whether the user has asked for this column of the pool to be passed over. */
  boolean ignores(String column) {
    return start.trainer.schema().ignored().stream()
        .map(start.pool::column)
        .anyMatch(column::equals);
  }

  public List<Answer> answers() {
    return answers;
  }

  public Encoding encoding() {
    return encoding;
  }

  /** What reading and encoding the pool had to report. */
  @Override
  public List<Notice> notices() {
    return start.notices;
  }
}
