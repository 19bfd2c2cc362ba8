package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.Require;
import io.cavity.inference.Fields;
import io.cavity.inference.JointField;
import io.cavity.inference.Method;
import io.cavity.inference.Posterior;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.dense.Refits;
import io.cavity.inference.dense.Solver;
import io.cavity.inference.exact.ExactPosterior;
import io.cavity.io.Audience;
import io.cavity.io.WholeFile;
import io.cavity.kernel.Anatomy;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.ForestTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Lazy;
import io.cavity.model.file.ModelFile;
import io.cavity.model.state.Examples;
import io.cavity.model.state.Familiarity;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import io.cavity.model.state.Profile;
import io.cavity.model.state.RowKey;
import io.cavity.parameter.Columns;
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
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A fitted model, which knows its columns, classes and origin. It is immutable and safe across
 * threads, and its equations have converged: otherwise there is no model.
 */
public final class Classifier implements Noticed {
  private final FittedModel fitted;
  private final Lazy<Optional<Anatomy>> anatomy = new Lazy<>(this::dissect);
  private final Lazy<Assessment> selfAssessment;
  private final Familiarity familiarity;

  /** Those who may read the files that it came from. */
  private final Audience audience;

  Classifier(FittedModel fitted) {
    this(fitted, Audience.ofSource(fitted.origin().source()));
  }

  private Classifier(FittedModel fitted, Audience audience) {
    this.fitted = fitted;
    this.audience = audience;
    this.familiarity = new Familiarity(fitted);
    this.selfAssessment =
        new Lazy<>(() -> fitted.kept().assessment(encoding(), fitted.probabilities()));
  }

  /** Opens a model file, to run on all cores. */
  public static Classifier load(Path file) {
    return load(file, Backend.AUTO, Runtime.getRuntime().availableProcessors());
  }

  /** The back end and the threads change how fast the model answers, and not its answers. */
  public static Classifier load(Path file, Backend backend, int threads) {
    return new Classifier(ModelFile.read(file, Algebra.of(backend, threads)), Audience.of(file));
  }

  /** Whether a file starts as a model file does, rather than as a table. */
  public static boolean isSavedIn(Path file) {
    return ModelFile.looksLikeOne(file);
  }

  /** Writes the file whole or not at all, and no more readable than the files it came from. */
  public void save(Path file) {
    audience.limit(() -> WholeFile.write(file, this::write));
  }

  /** Writes a model file's text, and leaves the writer open. */
  public void write(Writer out) throws IOException {
    ModelFile.write(out, fitted.withOrigin(origin().withoutFolders()));
  }

  /** Reads a model file's bytes. Messages call it by this name. */
  public static Classifier read(InputStream in, String name, Backend backend, int threads) {
    return new Classifier(
        ModelFile.read(in, name, Algebra.of(backend, threads)), Audience.EVERYONE);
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
    return heir(
        fitted.kept() instanceof KeptData.Rows kept
            ? new Updating(fitted, kept, rows).held(progress)
            : Streaming.feed(learner(), rows, progress),
        rows.source());
  }

  /** The same, in bounded memory if the model keeps no rows. */
  public Classifier update(TableReader rows, Progress progress) {
    if (keepsRows()) {
      return update(rows.rest(), progress);
    }
    OnlineLearner learner = learner();
    Optional<Table> first = rows.next();
    first.ifPresent(learner::learn);
    return heir(Streaming.feed(learner, rows, progress), first.map(Table::source).orElse(""));
  }

  /** A model that goes on from this one, with rows of another source. */
  private Classifier heir(Classifier next, String source) {
    return new Classifier(next.fitted, audience.and(Audience.ofSource(source)));
  }

  /**
   * Adds rows, and renews the scaling and whatever was tuned. If nothing was, it tunes the length
   * scale, variance and bias. Only for a model that {@link #keepsRows}.
   */
  public Classifier updateAndRetune(Table rows, Progress progress) {
    return heir(new Updating(fitted, keptRows("{retune}"), rows).retuned(progress), rows.source());
  }

  /** A learner that goes on from a model that keeps no rows, as if it had never stopped. */
  public OnlineLearner learner() {
    String text =
        "A sparse model keeps no rows, so it goes on online. Its running error starts from its leave-one-out totals.";
    return learner(isOnline() ? List.of() : List.of(Notice.of(Code.CONTINUED_ONLINE, text)));
  }

  OnlineLearner learner(List<Notice> earlier) {
    if (fitted.kept() instanceof KeptData.Totals totals) {
      return new OnlineLearner(fitted, totals, earlier);
    }
    throw new InputException(
        Code.METHOD_CANNOT,
        "A %s model is solved on all its rows at once. Use update.",
        origin().method());
  }

  /**
   * The same model with another way of choosing the predicted class. What the decision leaves unset
   * stays as it was. A model that does not {@link #keepsRows} keeps the {@link #selfAssessment} of
   * its fit.
   */
  public Classifier deciding(Decision decision) {
    return decision.isUsual()
        ? this
        : new Classifier(
            fitted.deciding(decision.over(decision(), classes()).pinnedTo(classes())), audience);
  }

  /** How probabilities become a predicted class. */
  public Decision decision() {
    return fitted.decision();
  }

  /**
   * Whether it learnt its rows one at a time, so that its {@link #selfAssessment} is a running
   * error.
   */
  public boolean isOnline() {
    return origin().method() == Method.ONLINE;
  }

  /** Whether the model holds its training rows, as a dense one does. */
  public boolean keepsRows() {
    return fitted.kept() instanceof KeptData.Rows;
  }

  private KeptData.Rows keptRows(String setting) {
    if (fitted.kept() instanceof KeptData.Rows rows) {
      return rows;
    }
    throw new InputException(
        Code.METHOD_CANNOT,
        setting
            + " needs the training rows, which the %s method does not keep. Drop it, or fit again with {method tap}.",
        origin().method());
  }

  /**
   * For each row of a table, whether the model has learnt it: by its id where both have one, and
   * otherwise by its inputs. A model that keeps no rows knows only its last 10,000.
   *
   * @param id the table's id column, if the user has named it
   */
  public boolean[] hasLearnt(Table table, Optional<String> id) {
    return hasLearnt(table, encoding().encoder().inputs(table), id);
  }

  /** Internal: the same for a table that is already encoded. */
  public boolean[] hasLearnt(Table table, double[][] inputs, Optional<String> id) {
    Optional<String> own = encoding().idColumn().flatMap(table::findColumn);
    List<RowKey> candidates =
        RowKey.of(encoding(), inputs, row -> own.map(column -> table.text(row, column)));
    return RowKey.match(
        fitted.kept().keys(encoding()),
        candidates,
        encoding().hasDeclaredId() || id.map(table::column).equals(own));
  }

  /** Whether {@link #hasLearnt} knows every training row. */
  public boolean knowsEveryRow() {
    return !(fitted.kept() instanceof KeptData.Totals totals)
        || totals.latest().size() == selfAssessment().rows();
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
   * @return the warnings for the whole table, with one for any {@link #drift}
   */
  public List<String> predict(TableReader reader, BiConsumer<Table, Predictions> eachBlock) {
    return predictBlocks(reader, eachBlock).stream().map(Notice::text).toList();
  }

  /** The same, with the warnings as notices. */
  public List<Notice> predictBlocks(TableReader reader, BiConsumer<Table, Predictions> eachBlock) {
    Encoder encoder = encoding().encoder();
    List<Notice> notices = new ArrayList<>();
    Profile seen = Profile.NONE;
    String source = "";
    for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
      notices.addAll(block.get().notices());
      double[][] inputs = encoder.inputs(block.get());
      eachBlock.accept(block.get(), predict(block.get(), encoder, inputs));
      seen = seen.plus(inputs);
      source = block.get().source();
    }
    notices.addAll(encoder.notices());
    familiarity.drift(source, seen).notice().ifPresent(notices::add);
    return List.copyOf(notices);
  }

  /** Internal: one block of a table, with the warnings of all that this encoder has met. */
  public Predictions predict(Table table, Encoder encoder) {
    return predict(table, encoder, encoder.inputs(table));
  }

  /** Internal: the same with the inputs that the encoder has already made of it. */
  public Predictions predict(Table table, Encoder encoder, double[][] inputs) {
    return predictions(fieldsAt(inputs, table::placeOf), noticesOf(table, encoder));
  }

  /** Internal: rows that are made of the numbers of encoded ones. */
  public Predictions predictEncoded(double[][] inputs) {
    return predictions(fieldsAt(inputs, row -> Place.in(origin().source())), List.of());
  }

  /** Internal: the answers where the fields are these. */
  public Predictions predictAt(List<Fields> fields) {
    return predictions(fields, List.of());
  }

  /** How a table's inputs differ from those of the training rows. It needs no labels. */
  public Drift drift(Table table) {
    return familiarity.drift(table.source(), Profile.NONE.plus(encoding().encoder().inputs(table)));
  }

  /** For each row, the share of the training rows that are less unusual than it. */
  public double[] novelty(Table table) {
    return familiarity.novelty(encoding().encoder().inputs(table));
  }

  /** Internal. */
  public Familiarity familiarity() {
    return familiarity;
  }

  /**
   * For each field, every training row's cavity and site. Under the exact method they are its
   * guide's. A sparse model has them only until it is saved, and an online one never: see {@link
   * #sites(Table)}.
   */
  public List<RowSites> sites() {
    return RowSites.of(fitted);
  }

  /**
   * The same for any model. One that does not {@link #keepsRows} finds them from its training
   * table, or from any part of it.
   */
  public List<RowSites> sites(Table training) {
    return fitted.posterior() instanceof BasisPosterior basis
        ? RowSites.of(
            fitted,
            basis,
            Examples.of(training, encoding(), encoding().encoder()).observations(encoding()))
        : sites();
  }

  /**
   * Each field at all of a table's rows together, from which draws can be made: one field for two
   * classes, and otherwise one for each.
   */
  public List<Latent> latent(Table table) {
    Require.that(
        table.rowCount() >= 1 && table.rowCount() <= Latent.MOST_ROWS,
        "The rows of a joint covariance",
        "from 1 to " + Latent.MOST_ROWS,
        table.rowCount());
    List<JointField> fields = fitted.posterior().joint(encoding().encoder().inputs(table));
    List<String> names = RowSites.fieldNames(classes());
    return IntStream.range(0, names.size())
        .mapToObj(k -> new Latent(names.get(k), fields.get(k).means(), fields.get(k).covariance()))
        .toList();
  }

  /** Predicts the rows that have a label, and compares. */
  public Assessment test(Table table) {
    Encoder encoder = encoding().encoder();
    Examples examples = Examples.of(table, encoding(), encoder);
    if (examples.count() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "%s has no rows with a label, so nothing to test on.",
          Place.in(table.source()));
    }
    List<Notice> notices = noticesOf(table, encoder);
    int[] unlabelled = encoder.unlabelledRows(table);
    if (unlabelled.length > 0) {
      String text = "%s: {#} of its %s rows have no label, and are left out of the test.";
      Notice leftOut = Notice.of(Code.UNLABELLED_ROWS, text, table.source(), table.rowCount());
      notices.add(leftOut.at(table.placeOf(unlabelled[0])).counting(unlabelled.length));
    }
    if (keepsRows()
        && examples.count() == posterior().rows().length
        && Set.copyOf(examples.keys(encoding()))
            .equals(Set.copyOf(fitted.kept().keys(encoding())))) {
      notices.add(
          Notice.of(
              Code.REPEATED_ROWS,
              "%s has the very rows that the model learnt, so this test flatters it. Give {test} other rows.",
              Place.in(table.source())));
    }
    IntFunction<Place> place = row -> table.placeOf(examples.names().get(row).number() - 1);
    return new Assessment(predictions(fieldsAt(examples.inputs(), place), notices), examples);
  }

  private Predictions predictions(List<Fields> fields, List<Notice> notices) {
    return new Predictions(classes(), fitted.probabilities(), fields, notices);
  }

  private List<Fields> fieldsAt(double[][] inputs, IntFunction<Place> place) {
    List<Fields> all = fitted.posterior().predict(inputs);
    for (Fields fields : all) {
      for (int row = 0; row < inputs.length; row++) {
        if (!Double.isFinite(fields.means()[row] + fields.variances()[row])) {
          throw new InputException(
              Code.KERNEL_OVERFLOW,
              "%s: the kernel '%s' has no finite value at this row. Check it for a number far out of range.",
              place.apply(row),
              hyperparameters().kernel());
        }
      }
    }
    return all;
  }

  private static List<Notice> noticesOf(Table table, Encoder encoder) {
    List<Notice> notices = new ArrayList<>(table.notices());
    notices.addAll(encoder.notices());
    return notices;
  }

  /**
   * Each training row as predicted without it, or without its {@link io.cavity.table.Schema#group
   * group}, estimated with no refit. The hyperparameters have seen every row, so this flatters a
   * tuned model a little.
   */
  public Assessment leaveOneOut() {
    if (isOnline()) {
      throw new InputException(
          Code.METHOD_CANNOT,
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
   * The same by a refit without each row or group, keeping the encoding, hyperparameters and
   * calibration.
   */
  public Assessment exactLeaveOneOut() {
    return exactLeaveOneOut(Progress.NONE);
  }

  /** The same, telling a listener how it is going. */
  public Assessment exactLeaveOneOut(Progress progress) {
    KeptData.Rows rows = keptRows("{exact-loo}");
    origin().method().requireRefits();
    Solver solver = Methods.denseSolver(fitted.settings(), origin().method());
    Refits refits = new Refits(rows.posterior(), solver, rows.examples().observations(encoding()));
    return new Assessment(predictions(refits.run(progress), List.of()), rows.examples());
  }

  /** Minus the free energy, summed over the classes if there are more than two. */
  public double logEvidence() {
    return fitted.posterior().logEvidence();
  }

  /**
   * The standard error of the exact method's {@link #logEvidence}; empty for an approximation,
   * whose error is not known.
   */
  public OptionalDouble logEvidenceError() {
    return fitted.posterior() instanceof ExactPosterior exact
        ? OptionalDouble.of(exact.estimate().error())
        : OptionalDouble.empty();
  }

  /**
   * TAP's rounds, sparse sweeps or Newton steps in the final fit, the most for any class; 0 online.
   */
  public int iterations() {
    return convergence().length;
  }

  /** The solver's estimate of its error at each of those iterations. */
  public double[] convergence() {
    return fitted.kept().convergence().clone();
  }

  /** In sort order, which is numeric if all are numbers. */
  public List<String> classes() {
    return encoding().classes();
  }

  /** Each class's share of the training rows. */
  public double[] classShares() {
    return fitted.probabilities().shares().clone();
  }

  /** How common the model takes each class to be: its share of the training rows, unless set. */
  public double[] classPriors() {
    return fitted.probabilities().priors().clone();
  }

  /** Whether {@link #classPriors} differ from the training rows' shares. */
  public boolean isReweighted() {
    return !Arrays.equals(classPriors(), classShares());
  }

  /** The c in softmax(c · logit p), fitted on leave-one-out predictions; 1 for two classes. */
  public double calibration() {
    return fitted.probabilities().sharpness();
  }

  /** The columns, the most relevant first. Empty unless the kernel is auto, forest or has ARD. */
  public List<Relevance> relevance() {
    Columns columns = FittedModel.columnsOf(encoding());
    return anatomy
        .get()
        .map(found -> Relevance.ranked(columns, found.byColumn()))
        .orElseGet(() -> Relevance.rank(hyperparameters(), columns, fitted.posterior().rows()));
  }

  /** Under auto or forest: how much of the field's variation is the forest's, from 0 to 1. */
  public OptionalDouble forestShare() {
    return anatomy.get().stream().mapToDouble(Anatomy::forestShare).findFirst();
  }

  /** Under auto or forest: where the cuts fall along each column of more than two numbers. */
  public List<CutRates> cuts() {
    return anatomy.get().stream()
        .flatMap(found -> found.profiles().stream())
        .map(profile -> CutRates.of(profile, encoding()))
        .toList();
  }

  private Optional<Anatomy> dissect() {
    List<Covariance.Term> terms = posterior().covariance().terms();
    return posterior().rows().length > 0
            && terms.size() == 1
            && terms.get(0).function() instanceof ForestTerm forest
        ? Optional.of(forest.anatomy(posterior().rows(), posterior().coefficients()))
        : Optional.empty();
  }

  /**
   * The columns by how far shuffling each moves the probabilities, the furthest first. It needs no
   * ARD, and costs 200 predictions for each column.
   */
  public List<Relevance> sensitivity() {
    return Relevance.byShuffling(
        FittedModel.columnsOf(encoding()),
        fitted.posterior().rows(),
        origin().seed(),
        this::predictEncoded);
  }

  /** Internal. */
  public Posterior posterior() {
    return fitted.posterior();
  }

  /** The kernel and its numbers, each marked as given or tuned. */
  public Hyperparameters hyperparameters() {
    return fitted.hyperparameters();
  }

  /** How the columns become numbers. */
  public Encoding encoding() {
    return fitted.encoding();
  }

  /** The table, method and limits that the model was fitted with. */
  public Origin origin() {
    return fitted.origin();
  }

  /** What the fit had to report. Read these: nothing is printed. */
  @Override
  public List<Notice> notices() {
    return origin().notices();
  }
}
