package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Progress;
import io.cavity.file.ModelFile;
import io.cavity.fit.Kept;
import io.cavity.fit.Model;
import io.cavity.fit.Origin;
import io.cavity.fit.Updating;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.kernel.Anatomy;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.targets.Answers;
import io.cavity.targets.Scores;
import io.cavity.tuning.Hyperparameters;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a fitted model can do, whatever it predicts. It knows its columns and origin, and is
 * immutable and safe across threads. Its equations have converged: otherwise there is no model.
 *
 * @param <M> its own type
 * @param <A> its answers
 * @param <S> those beside the true labels
 */
public abstract class Fitted<M, A extends Answers, S extends Scores>
    implements Model.Holder, Noticed {
  private final Model model;
  private final Class<A> answers;
  private final Class<S> scores;

  Fitted(Model model, Class<A> answers, Class<S> scores) {
    this.model = model;
    this.answers = answers;
    this.scores = scores;
  }

  /** For another model of the same target. */
  abstract M around(Model other);

  /** For code that need not know the kind of target. */
  @Override
  public Model model() {
    return model;
  }

  /** Writes the file whole or not at all, and no more readable than the files it came from. */
  public void save(Path file) {
    ModelFile.save(model, file);
  }

  /** Writes a model file's text, and leaves the writer open. */
  public void write(Writer out) throws IOException {
    ModelFile.write(out, model);
  }

  /**
   * This model after more labelled rows, which may bring new categories or classes. A dense model
   * is solved again on all rows, and {@link #updateAndRetune retuned} once they have grown by a
   * quarter since its values were tuned. Any other goes on online, and shuffles sorted rows unless
   * it was fitted in order.
   */
  public M update(Table rows) {
    return update(rows, Progress.NONE);
  }

  /** The same, telling a listener how it is going. */
  public M update(Table rows, Progress progress) {
    return around(Updating.update(model, rows, Updating.Retuning.WHEN_GROWN, progress));
  }

  /** The same, in bounded memory if the model keeps no rows. */
  public M update(TableReader rows, Progress progress) {
    return around(Updating.update(model, rows, Updating.Retuning.WHEN_GROWN, false, progress));
  }

  /**
   * Adds rows, however many, under the same encoding and hyperparameters. A dense model equals a
   * fresh fit to all rows under those.
   */
  public M updateWithoutRetuning(Table rows, Progress progress) {
    return around(Updating.update(model, rows, Updating.Retuning.NEVER, progress));
  }

  /**
   * Adds rows, and renews the scaling and whatever was tuned. If nothing was, it tunes the length
   * scale, variance and bias. Only for a dense model.
   */
  public M updateAndRetune(Table rows, Progress progress) {
    return around(Updating.update(model, rows, Updating.Retuning.ALWAYS, progress));
  }

  /** Columns match by name. Others, the label among them, are passed over. */
  public A predict(Table table) {
    return answers.cast(model.predict(table));
  }

  /** One block of a table, with the warnings of all that this encoder has met. */
  public A predict(Table table, Encoder encoder) {
    return answers.cast(model.predict(table, encoder).answers());
  }

  /** The numbers stand for the training table's columns, in order. NaN is a missing cell. */
  public A predict(double[][] rows) {
    return predict(Tables.of(rows));
  }

  /**
   * Predicts a block at a time, in memory that does not grow with the rows.
   *
   * @return the warnings for the whole table, with one for any {@link #drift}
   */
  public List<String> predict(TableReader reader, BiConsumer<Table, A> eachBlock) {
    Consumer<Model.Predicted> each =
        block -> eachBlock.accept(block.table(), answers.cast(block.answers()));
    return model.predict(reader, each).stream().map(Notice::text).toList();
  }

  /** Rows that are made of the numbers of encoded ones. */
  public A predictEncoded(double[][] inputs) {
    return answers.cast(model.predictEncoded(inputs));
  }

  /** How a table's inputs differ from those of the training rows. It needs no labels. */
  public Drift drift(Table table) {
    return Drift.of(model, table);
  }

  /** For each row, the share of the training rows that are less unusual than it. */
  public double[] novelty(Table table) {
    return model.familiarity().novelty(encoding().encoder().inputs(table));
  }

  /**
   * For each field, every training row's cavity and site. Under the exact method they are its
   * guide's. A sparse model has them only until it is saved, and an online one never: see {@link
   * #sites(Table)}.
   */
  public List<RowSites> sites() {
    String text = "This %s model does not have its rows. Give the training table to sites(table).";
    Optional<List<Kept.FieldSites>> known = model.kept().sites();
    return RowSites.of(
        model.target().fields(),
        known.orElseThrow(() -> new InputException(Code.METHOD_CANNOT, text, origin().method())));
  }

  /**
   * The same for any model. One that keeps no rows finds them from its training table, or from any
   * part of it.
   */
  public List<RowSites> sites(Table training) {
    Supplier<Observations> rows =
        () ->
            model
                .target()
                .observations(model.target().read(training, encoding(), encoding().encoder()));
    return RowSites.of(model.target().fields(), model.kept().sites(rows));
  }

  /**
   * Each field at all of a table's rows together, from which draws can be made: one for each of
   * three or more classes, and otherwise just one.
   */
  public List<Latent> latent(Table table) {
    return Latent.of(model, table);
  }

  /**
   * Predicts the rows that have a label, and compares. Those that the model has learnt are left out
   * with a warning, unless there are no others.
   */
  public S test(Table table) {
    return scores.cast(model.test(table));
  }

  /** The same with any rows that it has learnt, which flatter it. */
  public S testEveryRow(Table table) {
    return scores.cast(model.testEveryRow(table));
  }

  /**
   * Each training row as predicted without it, or without its {@link io.cavity.table.Schema#group
   * group}, estimated with no refit. Where many values were tuned, as under the default kernel,
   * each row is predicted at values that were tuned without it.
   */
  public S leaveOneOut() {
    origin()
        .method()
        .requireLeaveOneOut(
            "An online model has no leave-one-out estimate. Its selfAssessment() is the running test error.");
    return selfAssessment();
  }

  /**
   * The papers' estimate, at the model's own values. For a plain kernel it is {@link #leaveOneOut}.
   * Where many values were tuned it is too low, since they have seen the row.
   */
  public S leaveOneOutAtTunedValues() {
    leaveOneOut();
    return scores.cast(model.atTunedValues());
  }

  /**
   * The error that comes free with the fit: {@link #leaveOneOut}, or for an online model the
   * running test error, in which each row is predicted before its label is learnt.
   */
  public S selfAssessment() {
    return scores.cast(model.selfAssessment());
  }

  /**
   * The same by a refit without each row or group, keeping the encoding, hyperparameters and
   * calibration.
   */
  public S exactLeaveOneOut() {
    return exactLeaveOneOut(Progress.NONE);
  }

  /** The same, telling a listener how it is going. */
  public S exactLeaveOneOut(Progress progress) {
    return scores.cast(model.exactLeaveOneOut(progress));
  }

  /** Minus the free energy, summed over the classes if there are more than two. */
  public double logEvidence() {
    return posterior().logEvidence();
  }

  /**
   * The standard error of the exact method's {@link #logEvidence}; empty for an approximation,
   * whose error is not known.
   */
  public OptionalDouble logEvidenceError() {
    return model.logEvidenceError();
  }

  /**
   * TAP's rounds, sparse sweeps or Newton steps in the final fit, the most for any class; 0 online.
   */
  public int iterations() {
    return convergence().length;
  }

  /** The solver's estimate of its error at each of those iterations. */
  public double[] convergence() {
    return model.convergence();
  }

  /** The columns, the most relevant first. Empty unless the kernel is auto, forest or has ARD. */
  public List<Relevance> relevance() {
    return Relevance.of(model);
  }

  /** Under auto or forest: how much of the field's variation is the forest's, from 0 to 1. */
  public OptionalDouble forestShare() {
    return model.anatomy().stream().mapToDouble(Anatomy::forestShare).findFirst();
  }

  /** Under auto or forest: where the cuts fall along each column of more than two numbers. */
  public List<CutRates> cuts() {
    return CutRates.of(model);
  }

  public Posterior posterior() {
    return model.posterior();
  }

  /** The kernel and its numbers, each marked as given or tuned. */
  public Hyperparameters hyperparameters() {
    return model.hyperparameters();
  }

  /** How the columns become numbers. */
  public Encoding encoding() {
    return model.encoding();
  }

  /** The table, method and limits that the model was fitted with. */
  public Origin origin() {
    return model.origin();
  }

  /** What the fit had to report. Read these: nothing is printed. */
  @Override
  public List<Notice> notices() {
    return model.notices();
  }
}
