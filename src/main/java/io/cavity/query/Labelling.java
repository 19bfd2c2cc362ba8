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
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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
 * labels have grown by a quarter.
 */
public final class Labelling implements Noticed {
  private static final double GROWTH = 1.25;

  /** The gain in log evidence for which the starting values are given up. */
  private static final double DECISIVE = 5;

  /**
   * What was said of a row.
   *
   * @param row its position in the pool, from 0
   * @param label empty if the row was skipped
   */
  public record Answer(int row, String label) {
    public boolean isSkip() {
      return label.isEmpty();
    }
  }

  /** What no answer changes. The labels are the pool's own, empty where it has none. */
  private record Start(
      Trainer trainer, Table pool, Encoding encoding, List<String> labels, List<Notice> notices) {}

  /**
   * A model tuned on the pool's labels and the first so many labels of the answers, and the one
   * whose values guide the queries, if that is another.
   */
  private record Tuning(Lazy<Model> model, Lazy<Optional<Model>> guide) {}

  private final Start start;
  private final List<Answer> answers;
  private final Tuning tuning;
  private final Lazy<Model> model;

  private Labelling(Start start, List<Answer> answers, Tuning tuning) {
    this.start = start;
    this.answers = List.copyOf(answers);
    this.tuning = tuning;
    model = new Lazy<>(() -> fitLike(tuning.model.get()));
  }

  /** The values are any labels that are known beforehand, such as classes. */
  public static Labelling of(Trainer trainer, Table pool, List<String> values) {
    List<Notice> notices = new ArrayList<>(pool.notices());
    Encoding blank = Encoding.ofPool(pool, trainer.schema(), notices::add);
    Encoding encoding = trainer.plan().target(blank).expecting(blank, values);
    notices.addAll(encoding.inspectInputs(pool));
    if (!encoding.encoder().hasLabels(pool)) {
      notices.add(
          Notice.of(
              Code.NO_SUCH_COLUMN,
              "%s has no column '%s', so it brings no labels of its own. If a column holds some, name it with {label}.",
              Place.in(pool.source()),
              encoding.labelColumn()));
    }
    boolean[] labelled = encoding.encoder().labelled(pool);
    List<String> labels =
        IntStream.range(0, labelled.length)
            .mapToObj(row -> labelled[row] ? pool.text(row, encoding.labelColumn()) : "")
            .toList();
    Start start = new Start(trainer, pool, encoding, labels, List.copyOf(notices));
    return new Labelling(start, List.of(), tuningOn(start, List.of()));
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
    if (start.encoding.isMissingLabel(label)) {
      throw new InputException(
          Code.BAD_ANSWER,
          "'%s' would be read as no label. Skip the row, or give {exact-labels}.",
          label);
    }
    Labelling next = and(new Answer(row, label));
    start.encoding.grownBy(next.table(), ignored -> {}); // refuses a doubtful spelling now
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
    List<Answer> taught = tunedOn(others);
    boolean same = taught.equals(tunedOn(answers));
    return new Labelling(start, others, same ? tuning : tuningOn(start, taught));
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

  private List<Answer> tunedOn(List<Answer> given) {
    List<Answer> labels = given.stream().filter(answer -> !answer.isSkip()).toList();
    int own = (int) start.labels.stream().filter(label -> !label.isEmpty()).count();
    int tuned = own;
    while ((int) (GROWTH * tuned) + 1 <= own + labels.size()) {
      tuned = (int) (GROWTH * tuned) + 1;
    }
    return labels.subList(0, tuned - own);
  }

  private static Tuning tuningOn(Start start, List<Answer> taught) {
    Table table = tableOf(start, taught);
    Lazy<Model> tuned = new Lazy<>(() -> start.trainer.model(table, start.encoding));
    return new Tuning(tuned, new Lazy<>(() -> cautious(start, table, tuned.get())));
  }

  /**
   * Rows near the boundary look like coin tosses, so a few of them can lead tuning astray, and the
   * next queries after it. Queries keep the starting values until the tuned ones are clearly
   * better.
   */
  private static Optional<Model> cautious(Start start, Table table, Model tuned) {
    Table blank =
        table.withColumn(start.encoding.labelColumn(), Collections.nCopies(table.rowCount(), ""));
    Model untuned =
        start
            .trainer
            .inherit(start.trainer.model(blank, start.encoding))
            .model(table, start.encoding);
    return tuned.logEvidence() - untuned.logEvidence() > DECISIVE
        ? Optional.empty()
        : Optional.of(untuned);
  }

  private Model fitLike(Model other) {
    return start.trainer.inherit(other).model(table(), start.encoding);
  }

  private static Table tableOf(Start start, List<Answer> answers) {
    String[] labels = start.labels.toArray(String[]::new);
    answers.forEach(answer -> labels[answer.row] = answer.label);
    return start.pool.withColumn(start.encoding.labelColumn(), Arrays.asList(labels));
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
    return start.encoding;
  }

  /** What reading and encoding the pool had to report. */
  @Override
  public List<Notice> notices() {
    return start.notices;
  }
}
