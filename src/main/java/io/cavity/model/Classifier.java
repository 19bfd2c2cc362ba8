package io.cavity.model;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Method;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solver;
import io.cavity.io.WholeFile;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.tuning.Hyperparameters;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/**
 * A fitted model, which knows its columns, classes and origin. It is immutable and safe across
 * threads, and its equations have converged: otherwise there is no model.
 */
public final class Classifier {
  private final Parts parts;
  private final Link link;
  private final Lazy<Assessment> selfAssessment;

  Classifier(Parts parts, Link link) {
    this.parts = parts;
    this.link = link;
    this.selfAssessment =
        new Lazy<>(
            () ->
                parts.knowledge() instanceof Knowledge.Rows rows
                    ? assess(rows, rows.leftOut().get())
                    : ((Knowledge.Summary) parts.knowledge()).assessment());
  }

  /** Opens a model file, to run on all cores. */
  public static Classifier load(Path file) {
    return load(file, Backend.AUTO, Runtime.getRuntime().availableProcessors());
  }

  /** The back end and the threads change how fast the model answers, and not its answers. */
  public static Classifier load(Path file, Backend backend, int threads) {
    return ModelFile.read(file, Algebra.of(backend, threads));
  }

  /** Whether a file starts as a model file does, rather than as a table. */
  public static boolean isSavedIn(Path file) {
    return ModelFile.looksLikeOne(file);
  }

  /** Writes the file whole or not at all. */
  public void save(Path file) {
    WholeFile.write(file, this::write);
  }

  /** Writes a model file's text, and leaves the writer open. */
  public void write(Writer out) throws IOException {
    ModelFile.write(out, parts, link);
  }

  /** Reads a model file's bytes. Messages call it by this name. */
  public static Classifier read(InputStream in, String name, Backend backend, int threads) {
    return ModelFile.read(in, name, Algebra.of(backend, threads));
  }

  /**
   * This model after more labelled rows, which may bring new classes and categories. A model that
   * {@link #keepsRows} equals a fresh fit to all rows under the same encoding and hyperparameters.
   * Any other goes on online.
   */
  public Classifier update(Table rows) {
    return update(rows, Progress.NONE);
  }

  /** The same, telling a listener how it is going. */
  public Classifier update(Table rows, Progress progress) {
    return parts.knowledge() instanceof Knowledge.Rows kept
        ? new Updating(parts, kept, rows).held(Settings.keeping(parts, progress))
        : Streaming.feed(learner(), rows, progress);
  }

  /** The same, in bounded memory if the model keeps no rows. */
  public Classifier update(TableReader rows, Progress progress) {
    return keepsRows() ? update(rows.rest(), progress) : Streaming.feed(learner(), rows, progress);
  }

  /**
   * Adds rows, and renews the scaling and whatever was tuned. If nothing was, it tunes the length
   * scale, variance and bias. Only for a model that {@link #keepsRows}.
   */
  public Classifier updateAndRetune(Table rows, Progress progress) {
    return new Updating(parts, kept("--retune"), rows).retuned(Settings.retuning(parts, progress));
  }

  /** A learner that goes on from a model that keeps no rows, as if it had never stopped. */
  public OnlineLearner learner() {
    if (parts.knowledge() instanceof Knowledge.Summary summary) {
      return new OnlineLearner(
          parts,
          summary,
          link.sharpness(),
          origin().method() == Method.SPARSE
              ? List.of(
                  "A sparse model keeps no rows, so it goes on online. Its running error starts from its leave-one-out totals.")
              : List.of());
    }
    throw new InputException(
        "A " + origin().method() + " model is solved on all its rows at once. Use update.");
  }

  /** Whether the model holds its training rows, as a dense one does. */
  public boolean keepsRows() {
    return parts.knowledge() instanceof Knowledge.Rows;
  }

  private Knowledge.Rows kept(String purpose) {
    if (parts.knowledge() instanceof Knowledge.Rows rows) {
      return rows;
    }
    throw new InputException(
        "%s needs the training rows, which the %s method does not keep. Drop it, or fit again with --method tap."
            .formatted(purpose, origin().method()));
  }

  /**
   * For each row of a table, whether the model has learnt it: by its id where both have one, and
   * otherwise by its inputs. A model that keeps no rows knows only its last 10,000.
   *
   * @param id the table's id column, if the user has named it
   */
  public boolean[] hasLearnt(Table table, Optional<String> id) {
    Optional<String> own = encoding().idColumn().flatMap(table::findColumn);
    List<RowKey> candidates =
        RowKey.of(
            encoding(),
            encoding().encoder().inputs(table),
            row -> own.map(column -> table.text(row, column)));
    return RowKey.match(
        parts.knowledge().keys(encoding()),
        candidates,
        encoding().hasDeclaredId() || id.map(table::column).equals(own));
  }

  /** Whether {@link #hasLearnt} knows every training row. */
  public boolean knowsEveryRow() {
    return !(parts.knowledge() instanceof Knowledge.Summary summary)
        || summary.latest().size() == selfAssessment().rows();
  }

  /** Columns match by name. Others, the label among them, are passed over. */
  public Predictions predict(Table table) {
    return predict(table, encoding().encoder());
  }

  /** The numbers stand for the training table's columns, in order. NaN is a missing cell. */
  public Predictions predict(double[][] rows) {
    return predict(Tables.of(rows));
  }

  /**
   * Predicts a block at a time, in memory that does not grow with the rows.
   *
   * @return the warnings for the whole table
   */
  public List<String> predict(TableReader reader, BiConsumer<Table, Predictions> eachBlock) {
    Encoder encoder = encoding().encoder();
    List<String> warnings = new ArrayList<>();
    for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
      warnings.addAll(block.get().warnings());
      eachBlock.accept(block.get(), predict(block.get(), encoder));
    }
    warnings.addAll(encoder.warnings());
    return warnings;
  }

  /** Internal: one block of a table, with the warnings of all that this encoder has met. */
  public Predictions predict(Table table, Encoder encoder) {
    List<Fields> fields =
        fieldsAt(encoder.inputs(table), row -> table.source() + ", " + table.place(row));
    return new Predictions(classes(), link, fields, warningsOf(table, encoder));
  }

  /** Predicts the rows that have a label, and compares. */
  public Assessment test(Table table) {
    Encoder encoder = encoding().encoder();
    Examples examples = Examples.of(table, encoding(), encoder);
    if (examples.count() == 0) {
      throw new InputException(
          table.source() + " has no rows with a label, so nothing to test on.");
    }
    List<String> warnings = warningsOf(table, encoder);
    if (examples.count() < table.rowCount()) {
      warnings.add(
          "%s: %s of its %s rows have no label, and are left out of the test."
              .formatted(table.source(), table.rowCount() - examples.count(), table.rowCount()));
    }
    List<Fields> fields =
        fieldsAt(
            examples.inputs(), row -> table.source() + ", " + examples.names().get(row).place());
    return new Assessment(new Predictions(classes(), link, fields, warnings), examples);
  }

  private List<Fields> fieldsAt(double[][] inputs, IntFunction<String> place) {
    List<Fields> all = parts.posterior().predict(inputs);
    for (Fields fields : all) {
      for (int row = 0; row < inputs.length; row++) {
        if (!Double.isFinite(fields.means()[row] + fields.variances()[row])) {
          throw new InputException(
              "%s: the kernel '%s' has no finite value at this row. Check it for a number far out of range."
                  .formatted(place.apply(row), hyperparameters().kernel()));
        }
      }
    }
    return all;
  }

  private static List<String> warningsOf(Table table, Encoder encoder) {
    List<String> warnings = new ArrayList<>(table.warnings());
    warnings.addAll(encoder.warnings());
    return warnings;
  }

  /**
   * Each training row as predicted without it, estimated with no refit. The hyperparameters have
   * seen every row, so this flatters a tuned model a little.
   */
  public Assessment leaveOneOut() {
    if (origin().method() == Method.ONLINE) {
      throw new InputException(
          "An online model has no leave-one-out estimate. Its selfAssessment() is the running test error.");
    }
    return selfAssessment();
  }

  /**
   * The error that comes free with the fit: {@link #leaveOneOut}, or for an online model the
   * running test error, in which each row is predicted before its label is learnt.
   */
  public Assessment selfAssessment() {
    return selfAssessment.get();
  }

  /**
   * The same by a refit without each row, keeping the encoding, hyperparameters and calibration.
   */
  public Assessment exactLeaveOneOut() {
    return exactLeaveOneOut(Progress.NONE);
  }

  /** The same, telling a listener how it is going. */
  public Assessment exactLeaveOneOut(Progress progress) {
    Solver solver = new Solver(origin().method(), origin().tolerance(), origin().maxIterations());
    Knowledge.Rows rows = kept("--exact-loo");
    List<double[]> signs = rows.examples().signs(parts.classCount());
    return assess(rows, LeaveOneOut.byRefits(rows.posterior(), signs, solver, progress));
  }

  private Assessment assess(Knowledge.Rows rows, List<Fields> fields) {
    return new Assessment(new Predictions(classes(), link, fields, List.of()), rows.examples());
  }

  /** Minus the free energy, summed over the classes if there are more than two. */
  public double logEvidence() {
    return parts.posterior().logEvidence();
  }

  /**
   * TAP's rounds, sparse sweeps or Newton steps in the final fit, the most for any class; 0 online.
   */
  public int iterations() {
    return convergence().length;
  }

  /** The solver's estimate of its error at each of those iterations. */
  public double[] convergence() {
    return parts.knowledge().convergence().clone();
  }

  /** In sort order, which is numeric if all are numbers. */
  public List<String> classes() {
    return encoding().classes();
  }

  /** Each class's share of the training rows. */
  public double[] classShares() {
    return link.shares().clone();
  }

  /** How common the model takes each class to be: its share of the training rows, unless set. */
  public double[] classPriors() {
    return link.priors().clone();
  }

  /** Whether {@link #classPriors} differ from the training rows' shares. */
  public boolean isReweighted() {
    return !Arrays.equals(link.priors(), link.shares());
  }

  /** The c in softmax(c · logit p), fitted on leave-one-out predictions; 1 for two classes. */
  public double calibration() {
    return link.sharpness();
  }

  /** The columns, the most relevant first; empty without ARD. */
  public List<Relevance> relevance() {
    return Relevance.rank(
        hyperparameters(), Training.columnsOf(encoding()), parts.posterior().rows());
  }

  /**
   * The columns by how far shuffling each moves the probabilities, the furthest first. It needs no
   * ARD, and costs 200 predictions for each column.
   */
  public List<Relevance> sensitivity() {
    return Relevance.byShuffling(
        Training.columnsOf(encoding()),
        parts.posterior().rows(),
        origin().seed(),
        rows -> new Predictions(classes(), link, parts.posterior().predict(rows), List.of()));
  }

  /** Internal. */
  public Posterior posterior() {
    return parts.posterior();
  }

  /** The kernel and its numbers, each marked as given or tuned. */
  public Hyperparameters hyperparameters() {
    return parts.hyperparameters();
  }

  /** How the columns become numbers. */
  public Encoding encoding() {
    return parts.encoding();
  }

  /** The table, method and limits that the model was fitted with. */
  public Origin origin() {
    return parts.origin();
  }

  /** What the fit had to report. Read these: nothing is printed. */
  public List<String> warnings() {
    return origin().warnings();
  }
}
