package io.cavity.model;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Solution;
import io.cavity.inference.Solver;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.tuning.Hyperparameters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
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
  private final Lazy<List<Fields>> leftOut;

  Classifier(Parts parts, Link link, Lazy<List<Fields>> leftOut) {
    this.parts = parts;
    this.link = link;
    this.leftOut = leftOut;
  }

  static Classifier calibrated(Parts parts, double[] priors) {
    Lazy<List<Fields>> leftOut = new Lazy<>(parts.posterior()::leaveOneOut);
    double[] shares = ClassPriors.shares(parts.examples().classCounts(parts.classCount()));
    Link link = new Link(parts.posterior().likelihood(), 1, shares, priors);
    return new Classifier(
        parts,
        parts.classCount() == 2
            ? link
            : link.calibratedOn(leftOut.get(), parts.examples().labels()),
        leftOut);
  }

  /** Opens a model file, to run on all cores. */
  public static Classifier load(Path file) {
    return load(file, Backend.AUTO, Runtime.getRuntime().availableProcessors());
  }

  public static Classifier load(Path file, Backend backend, int threads) {
    return ModelFile.read(file, Algebra.of(backend, threads));
  }

  /** Writes the file whole or not at all. */
  public void save(Path file) {
    ModelFile.write(file, parts, link, leftOut.get());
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

  private Predictions predict(Table table, Encoder encoder) {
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
    return onTrainingRows(leftOut.get());
  }

  /**
   * The same by a refit without each row, keeping the encoding, hyperparameters and calibration.
   */
  public Assessment exactLeaveOneOut() {
    return exactLeaveOneOut(Progress.NONE);
  }

  public Assessment exactLeaveOneOut(Progress progress) {
    Solver solver = new Solver(origin().method(), origin().tolerance(), origin().maxIterations());
    List<double[]> signs = parts.examples().signs(parts.classCount());
    return onTrainingRows(LeaveOneOut.byRefits(parts.posterior(), signs, solver, progress));
  }

  private Assessment onTrainingRows(List<Fields> fields) {
    return new Assessment(new Predictions(classes(), link, fields, List.of()), parts.examples());
  }

  /** Minus the free energy, summed over the classes if there are more than two. */
  public double logEvidence() {
    return parts.posterior().solutions().stream().mapToDouble(Solution::logEvidence).sum();
  }

  /** TAP's rounds, or another method's Newton steps, in the final fit; the most for any class. */
  public int iterations() {
    return convergence().length;
  }

  /** The solver's estimate of its error at each of those iterations. */
  public double[] convergence() {
    return Collections.max(
            parts.posterior().solutions(), Comparator.comparingInt(Solution::iterations))
        .errors()
        .clone();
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
        hyperparameters(), Training.columnsOf(encoding()), parts.examples().inputs());
  }

  /**
   * The columns by how far shuffling each moves the probabilities, the furthest first. It needs no
   * ARD, and costs 200 predictions for each column.
   */
  public List<Relevance> sensitivity() {
    return Relevance.byShuffling(
        Training.columnsOf(encoding()),
        parts.examples().inputs(),
        origin().seed(),
        rows -> new Predictions(classes(), link, parts.posterior().predict(rows), List.of()));
  }

  public Hyperparameters hyperparameters() {
    return parts.hyperparameters();
  }

  public Encoding encoding() {
    return parts.encoding();
  }

  public Origin origin() {
    return parts.origin();
  }

  /** What the fit had to report. Read these: nothing is printed. */
  public List<String> warnings() {
    return origin().warnings();
  }
}
