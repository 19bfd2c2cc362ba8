package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.inference.exact.Sampling;
import io.cavity.inference.sparse.RemoteRows;
import io.cavity.inference.sparse.Shards;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Likelihood;
import io.cavity.linalg.Backend;
import io.cavity.model.option.Key;
import io.cavity.model.option.ModelOption;
import io.cavity.model.option.Options;
import io.cavity.model.option.Settings;
import io.cavity.model.state.Examples;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Pin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * Fits classifiers. A trainer is immutable and safe across threads: each setting gives a new one.
 *
 * <pre>{@code
 * Classifier model = Trainer.defaults().kernel(Kernels.committee()).fit(Tables.read(path), "type");
 * }</pre>
 *
 * <p>Bad data or settings throw {@link InputException}, and equations that are not solved throw
 * {@link io.cavity.ConvergenceException}. Each carries a {@link Notice}, and its message names a
 * setting by its command-line option.
 */
public final class Trainer {
  private final Settings settings;

  private Trainer(Settings settings) {
    this.settings = settings;
  }

  /**
   * TAP (sparse for a large table) with probit noise and the kernel {@link Kernels#auto}, tuned by
   * evidence. The kernel is rbf instead with a given length scale or variance, ARD, no scaling,
   * another criterion, no noise, or a dense method other than TAP.
   */
  public static Trainer defaults() {
    return new Trainer(Settings.NONE);
  }

  /** Unless this is called, the method is TAP, or sparse where a dense fit would be too dear. */
  public Trainer method(Method method) {
    return with(Settings.METHOD, method);
  }

  /** One of {@link io.cavity.kernel.Kernels}, or your own: rbf by default. */
  public Trainer kernel(Kernel kernel) {
    return kernel(KernelFormula.of(kernel));
  }

  /** A sum or product, each of whose terms has its own length scale and variance. */
  public Trainer kernel(KernelFormula kernel) {
    return new Trainer(settings.without(Options.DEGREE).with(Settings.KERNEL, kernel));
  }

  /** A name, a plug-in's too, or a sum or product such as {@code rbf+perceptron}. */
  public Trainer kernel(String formula) {
    return kernel(KernelFormula.parse(formula));
  }

  /** Holds every length scale ℓ at this value. */
  public Trainer lengthScale(double value) {
    return parameter("length_scale", value);
  }

  /** Holds the variance s of every term at this value. */
  public Trainer variance(double value) {
    return parameter("variance", value);
  }

  /** Holds one column's length scale. Every column then has its own, as under {@link #ard}. */
  public Trainer lengthScale(String column, double value) {
    return new Trainer(
        settings.pinning(new Pin("length_scale", OptionalInt.empty(), Optional.of(column), value)));
  }

  /** Holds the length scale of one term of a sum or product, counted from 0. */
  public Trainer lengthScaleOfTerm(int term, double value) {
    return new Trainer(
        settings.pinning(new Pin("length_scale", OptionalInt.of(term), Optional.empty(), value)));
  }

  /** Holds the variance of one term, counted from 0. */
  public Trainer varianceOfTerm(int term, double value) {
    return new Trainer(
        settings.pinning(new Pin("variance", OptionalInt.of(term), Optional.empty(), value)));
  }

  /** Holds the bias b, a constant added to the kernel, at this value. */
  public Trainer bias(double value) {
    return parameter("bias", value);
  }

  /** The field noise v: 1 by default. At 0 the variance is held at 1 unless given. */
  public Trainer noise(double value) {
    return parameter("noise", value);
  }

  /** Tunes the noise instead of the variance, which is held at 1 unless given. */
  public Trainer tuneNoise() {
    return tuneParameter("noise");
  }

  /** The chance κ that a label is wrong: 0 by default. */
  public Trainer flip(double value) {
    return parameter("flip", value);
  }

  /** Tunes κ, for labels of which an unknown share is wrong. */
  public Trainer tuneFlip() {
    return tuneParameter("flip");
  }

  /** Holds every parameter of this name at a value: one of those above, or a plug-in's own. */
  public Trainer parameter(String name, double value) {
    return new Trainer(settings.holding(name, value));
  }

  /** Tunes a parameter that is otherwise held. */
  public Trainer tuneParameter(String name) {
    return new Trainer(settings.tuning(name));
  }

  /** How labels depend on the field: "probit" by default, "logit", or a plug-in's name. */
  public Trainer link(String name) {
    return with(Options.LINK, name);
  }

  /**
   * How many particles the exact method draws: by default 150,000, or fewer for many rows and
   * classes.
   */
  public Trainer samples(int count) {
    return with(Options.SAMPLES, count);
  }

  /** Internal: how labels depend on the field. It is the probit by default. */
  public Trainer likelihood(Likelihood likelihood) {
    return with(Settings.LIKELIHOOD, likelihood);
  }

  /** Whether each column has a length scale of its own (automatic relevance determination). */
  public Trainer ard(boolean ard) {
    return with(Options.ARD, ard);
  }

  /**
   * What the values that are not given are chosen by: the evidence, with weak priors, by default.
   */
  public Trainer tune(Criterion criterion) {
    return with(Options.TUNE, criterion);
  }

  /**
   * Holds the kernel and every number at another model's, ARD's too. Nothing is tuned, and the
   * settings for the kernel and its numbers are passed over.
   */
  public Trainer hold(Hyperparameters values) {
    return new Trainer(settings.inheriting(values.fixed(), Criterion.NONE, 0));
  }

  /** Internal: holds the values of a model of the same columns, and reports them as it does. */
  public Trainer inherit(Classifier model) {
    Origin origin = model.origin();
    return new Trainer(
        settings.inheriting(model.hyperparameters(), origin.criterion(), origin.tuningFits()));
  }

  /**
   * Fits by the sparse method at a sparse model's basis and hyperparameters. It needs that model's
   * encoding.
   */
  public Trainer basisOf(Classifier model) {
    if (model.keepsRows()) {
      throw new InputException(
          Code.METHOD_CANNOT, "A %s model has no basis to take.", model.origin().method());
    }
    return method(Method.SPARSE)
        .hold(model.hyperparameters())
        .with(Settings.HELD_BASIS, model.posterior().rows());
  }

  /**
   * The most basis rows: by default 300 for online, and for sparse as many as the table's size
   * affords.
   */
  public Trainer basis(int rows) {
    return with(Options.BASIS, rows);
  }

  /** How many rows settle the online method's encoding and hyperparameters: 1,000 by default. */
  public Trainer firstRows(int rows) {
    return with(Options.FIRST_ROWS, rows);
  }

  /** Internal: refuses a setting that none of these methods would heed. */
  public void requireUsefulTo(List<Method> methods) {
    Settings rest = settings;
    for (ModelOption<?> option : Options.all()) {
      rest = methods.stream().anyMatch(option::appliesTo) ? rest.without(option) : rest;
    }
    rest.with(Settings.METHOD, methods.contains(Method.SPARSE) ? Method.SPARSE : methods.get(0))
        .requireCoherent();
  }

  /**
   * Internal: refuses now a table that is past the exact method's limits, before other methods are
   * fitted to it.
   */
  public void requireRoomFor(Table table) {
    Encoding encoding = Encoding.fit(table, schema(), ignored -> {});
    Sampling.of(
        Examples.toLearn(table, encoding, encoding.encoder()).observations(encoding),
        settings.given(Options.SAMPLES),
        seed());
  }

  /** Internal: the same with another method, and without the settings that do not apply to that. */
  public Trainer switchedTo(Method method) {
    return new Trainer(settings.switchedTo(method));
  }

  /** How common the classes are where the model will be used. */
  public Trainer classPriors(ClassPriors priors) {
    return with(Settings.CLASS_PRIORS, priors);
  }

  /** How the model's probabilities become a predicted class: the most probable by default. */
  public Trainer decision(Decision decision) {
    return with(Settings.DECISION, decision);
  }

  /** The roles of the columns. This replaces an earlier {@link #scale}. */
  public Trainer schema(Schema schema) {
    return with(Settings.SCHEMA, schema);
  }

  /** Whether numbers are standardised, as they are by default. */
  public Trainer scale(Scaling scaling) {
    return with(Options.SCALE, scaling);
  }

  /** How far a probability may be from its value at the fixed point: 1e-4 by default. */
  public Trainer tolerance(double value) {
    return with(Options.TOLERANCE, value);
  }

  /** The limit on TAP's rounds, or on the other methods' Newton steps: 200 by default. */
  public Trainer maxIterations(int limit) {
    return with(Options.MAX_ITERATIONS, limit);
  }

  /** Seeds whatever is chosen at random: 0 by default. */
  public Trainer seed(long seed) {
    return with(Options.SEED, seed);
  }

  /** OpenBLAS by default, or EJML with a warning where that does not load. */
  public Trainer backend(Backend backend) {
    return with(Options.BACKEND, backend);
  }

  /** All cores by default. The number never changes a result. */
  public Trainer threads(int count) {
    return with(Options.THREADS, count);
  }

  /** Hears how a long fit is going. Nothing is printed otherwise. */
  public Trainer progress(Progress listener) {
    return with(Settings.PROGRESS, listener);
  }

  /** Internal: sets any of the {@link Options}. */
  public <T> Trainer with(Key<T> key, T value) {
    return new Trainer(settings.with(key, value));
  }

  /** Internal. */
  public Settings settings() {
    return settings;
  }

  /** TAP if none was chosen, though a large fit may then be sparse. */
  public Method method() {
    return settings.get(Settings.METHOD);
  }

  public Schema schema() {
    return settings.schema();
  }

  public long seed() {
    return settings.get(Options.SEED);
  }

  public int threads() {
    return settings.get(Options.THREADS);
  }

  public Backend backend() {
    return settings.get(Options.BACKEND);
  }

  public Progress progress() {
    return settings.get(Settings.PROGRESS);
  }

  /** Learns the schema's label, which by default is the last column. */
  public Classifier fit(Table table) {
    return streams() ? Streaming.fit(coherent(), table) : Pipeline.fit(coherent(), table);
  }

  /** Learns the named column. */
  public Classifier fit(Table table, String label) {
    return with(Options.LABEL, label).fit(table);
  }

  /** Learns from rows of numbers, in which NaN is a missing cell. */
  public Classifier fit(double[][] rows, String[] labels) {
    return fit(Tables.of(rows).withColumn("label", Arrays.asList(labels)), "label");
  }

  /** The classes are the labels in decimal, such as "-1". */
  public Classifier fit(double[][] rows, int[] labels) {
    return fit(rows, Arrays.stream(labels).mapToObj(Integer::toString).toArray(String[]::new));
  }

  /** The online method reads a block at a time; the others read all that is left first. */
  public Classifier fit(TableReader reader) {
    return streams() ? Streaming.fit(coherent(), reader) : Pipeline.fit(coherent(), reader.rest());
  }

  /**
   * Fits under another model's encoding or {@link Encoding#ofPool a pool's}, grown by any new
   * classes and categories. The table may have one class, or no labels.
   */
  public Classifier fit(Table table, Encoding encoding) {
    List<Notice> notices = new ArrayList<>(table.notices());
    // To a pool's encoding every class is new, which is no news.
    Encoding grown =
        encoding
            .grownBy(table, encoding.classes().isEmpty() ? ignored -> {} : notices::add)
            .encoding();
    if (streams()) {
      return Streaming.fit(coherent(), table, grown, notices);
    }
    Encoder encoder = grown.encoder();
    Examples examples = Examples.toLearn(table, grown, encoder);
    notices.addAll(encoder.notices());
    TrainingSet data = new TrainingSet(table.source(), grown, false, examples, notices);
    boolean isPool = examples.count() < table.rowCount() && settings.given(Settings.HELD).isEmpty();
    return Pipeline.fit(coherent(), isPool ? data.pickedFrom(grown.encoder().inputs(table)) : data);
  }

  /**
   * Internal: sparse TAP on rows that are elsewhere. The basis and hyperparameters come from the
   * sample. The warnings are asked for once every row has been read.
   */
  public Classifier fit(
      Shards rows, Encoding encoding, Table sample, Supplier<List<Notice>> warnings) {
    Settings sparse = method(Method.SPARSE).coherent();
    Pipeline.requireKnownClasses(sparse, encoding.classes());
    Examples examples = Examples.of(sample, encoding, encoding.encoder());
    if (examples.count() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS, "%s has no rows with a label.", Place.in(sample.source()));
    }
    RemoteRows all = RemoteRows.counted(rows, encoding.classes().size());
    List<Notice> notices = warnings.get();
    return Pipeline.fit(
        sparse,
        new TrainingSet(sample.source(), encoding, false, examples, notices).sampledFrom(all));
  }

  /**
   * An online learner whose encoding and hyperparameters come from these rows, and which has learnt
   * them.
   */
  public OnlineLearner learner(Table firstRows) {
    OnlineLearner learner = Streaming.learner(online(), firstRows);
    learner.learn(firstRows);
    return learner;
  }

  /**
   * An online learner for rows of so many numbers, which has seen none. Nothing is scaled or tuned:
   * what is not given takes the value that tuning would start from. More classes may come later.
   */
  public OnlineLearner learner(List<String> classes, int columns) {
    return Streaming.learner(online(), classes, columns);
  }

  private Settings online() {
    return method(Method.ONLINE).coherent();
  }

  private boolean streams() {
    return method() == Method.ONLINE;
  }

  private Settings coherent() {
    settings.requireCoherent();
    return settings;
  }
}
