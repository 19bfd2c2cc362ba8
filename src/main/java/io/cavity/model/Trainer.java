package io.cavity.model;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.Require;
import io.cavity.inference.Method;
import io.cavity.inference.Shards;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.linalg.Backend;
import io.cavity.table.Encoding;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameters;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Fits classifiers. A trainer is immutable and safe across threads: each setting gives a new one.
 *
 * <pre>{@code
 * Classifier model = Trainer.defaults().kernel(Kernels.committee()).fit(Tables.read(path), "type");
 * }</pre>
 *
 * <p>Bad data or settings throw {@link InputException}, and equations that are not solved throw
 * {@link io.cavity.ConvergenceException}. Messages name a setting by its command-line option.
 */
public final class Trainer {
  private final Settings settings;

  private Trainer(Settings settings) {
    this.settings = settings;
  }

  /**
   * TAP (sparse for a large table) with the rbf kernel and probit noise; length scale, variance and
   * bias tuned by evidence.
   */
  public static Trainer defaults() {
    return new Trainer(new Settings());
  }

  /** Unless this is called, the method is TAP, or sparse where a dense fit would be too dear. */
  public Trainer method(Method method) {
    return with(
        s -> {
          s.method = method;
          s.auto = false;
        });
  }

  /** One of {@link io.cavity.kernel.Kernels}, or your own: rbf by default. */
  public Trainer kernel(Kernel kernel) {
    return kernel(KernelFormula.of(kernel));
  }

  /** A sum or product, each of whose terms has its own length scale and variance. */
  public Trainer kernel(KernelFormula kernel) {
    return with(s -> s.kernel = kernel);
  }

  /** A name, a plug-in's too, or a sum or product such as {@code rbf+perceptron}. */
  public Trainer kernel(String formula) {
    return kernel(KernelFormula.parse(formula));
  }

  /** Holds every length scale ℓ at this value. */
  public Trainer lengthScale(double value) {
    Require.positive("{length-scale}", value);
    return with(s -> s.given.put(Kind.LENGTH_SCALE, value));
  }

  /** Holds the variance s of every term at this value. */
  public Trainer variance(double value) {
    Require.positive("{variance}", value);
    return with(s -> s.given.put(Kind.VARIANCE, value));
  }

  /** Holds the bias b, a constant added to the kernel, at this value. */
  public Trainer bias(double value) {
    Require.notNegative("{bias}", value);
    return with(s -> s.given.put(Kind.BIAS, value));
  }

  /** The field noise v: 1 by default. At 0 the variance is held at 1 unless given. */
  public Trainer noise(double value) {
    Require.notNegative("{noise}", value);
    return with(s -> s.given.put(Kind.NOISE, value));
  }

  /** Tunes the noise instead of the variance, which is held at 1 unless given. */
  public Trainer tuneNoise() {
    return with(s -> s.given.remove(Kind.NOISE));
  }

  /** The chance κ that a label is wrong: 0 by default. */
  public Trainer flip(double value) {
    Require.that(value >= 0 && value < 0.5, "{flip}", "at least 0 and below 0.5", value);
    return with(s -> s.given.put(Kind.FLIP, value));
  }

  /** Tunes κ, for labels of which an unknown share is wrong. */
  public Trainer tuneFlip() {
    return with(s -> s.given.remove(Kind.FLIP));
  }

  /** Whether each column has a length scale of its own (automatic relevance determination). */
  public Trainer ard(boolean ard) {
    return with(s -> s.ard = ard);
  }

  /**
   * What the values that are not given are chosen by: the evidence, with weak priors, by default.
   */
  public Trainer tune(Criterion criterion) {
    return with(s -> s.criterion = criterion);
  }

  /**
   * Holds the kernel and every number at another model's, ARD's too. Nothing is tuned, and the
   * settings for the kernel and its numbers are passed over.
   */
  public Trainer hold(Hyperparameters values) {
    return with(s -> s.hold(values));
  }

  /** Internal: holds the values of a model of the same columns, and reports them as it does. */
  public Trainer inherit(Classifier model) {
    return with(s -> s.inherit(model.hyperparameters(), model.origin()));
  }

  /**
   * Fits by the sparse method at a sparse model's basis and hyperparameters. It needs that model's
   * encoding.
   */
  public Trainer basisOf(Classifier model) {
    if (model.keepsRows()) {
      throw new InputException("A " + model.origin().method() + " model has no basis to take.");
    }
    return method(Method.SPARSE)
        .hold(model.hyperparameters())
        .with(s -> s.heldBasis = model.posterior().rows());
  }

  /**
   * The most basis rows: by default 300 for online, and for sparse as many as the table's size
   * affords.
   */
  public Trainer basis(int rows) {
    Require.that(rows >= 1, "{basis}", "1 or more", rows);
    return with(s -> s.basis = rows);
  }

  /** How many rows settle the online method's encoding and hyperparameters: 1,000 by default. */
  public Trainer firstRows(int rows) {
    Require.that(rows >= 1, "{first-rows}", "1 or more", rows);
    return with(s -> s.firstRows = rows);
  }

  /** Internal: refuses a setting that none of these methods would heed. */
  public void requireUsefulTo(List<Method> methods) {
    Method widest =
        Stream.of(Method.ONLINE, Method.SPARSE)
            .filter(methods::contains)
            .findFirst()
            .orElse(methods.get(0));
    method(widest).settings.requireCoherent();
  }

  /** Internal: the same with another method, and without the settings that do not apply to that. */
  public Trainer switchedTo(Method method) {
    return with(
        s -> {
          s.method = method;
          s.auto = false;
          s.heldBasis = method == Method.SPARSE ? s.heldBasis : null;
          s.basis = method.isDense() ? null : s.basis;
          s.firstRows = method == Method.ONLINE ? s.firstRows : null;
        });
  }

  /** How common the classes are where the model will be used. */
  public Trainer classPriors(ClassPriors priors) {
    return with(s -> s.classPriors = priors);
  }

  /** The roles of the columns. This replaces an earlier {@link #scale}. */
  public Trainer schema(Schema schema) {
    return with(s -> s.schema = schema);
  }

  /** Whether numbers are standardised, as they are by default. */
  public Trainer scale(Scaling scaling) {
    return schema(settings.schema.scaling(scaling));
  }

  /** How far a probability may be from its value at the fixed point: 1e-4 by default. */
  public Trainer tolerance(double value) {
    Require.that(value > 0 && value < 1, "{tolerance}", "between 0 and 1", value);
    return with(s -> s.tolerance = value);
  }

  /** The limit on TAP's rounds, or on the other methods' Newton steps: 200 by default. */
  public Trainer maxIterations(int limit) {
    Require.that(limit >= 1, "{max-iterations}", "1 or more", limit);
    return with(s -> s.maxIterations = limit);
  }

  /** Seeds whatever is chosen at random: 0 by default. */
  public Trainer seed(long seed) {
    return with(s -> s.seed = seed);
  }

  /** OpenBLAS by default, or EJML with a warning where that does not load. */
  public Trainer backend(Backend backend) {
    return with(s -> s.backend = backend);
  }

  /** All cores by default. The number never changes a result. */
  public Trainer threads(int count) {
    Require.that(count >= 1, "{threads}", "1 or more", count);
    return with(s -> s.threads = count);
  }

  /** Hears how a long fit is going. Nothing is printed otherwise. */
  public Trainer progress(Progress listener) {
    return with(s -> s.progress = listener);
  }

  /** TAP if none was chosen, though a large fit may then be sparse. */
  public Method method() {
    return settings.method;
  }

  public Schema schema() {
    return settings.schema;
  }

  public long seed() {
    return settings.seed;
  }

  public int threads() {
    return settings.threads;
  }

  public Backend backend() {
    return settings.backend;
  }

  public Progress progress() {
    return settings.progress;
  }

  /** Learns the schema's label, which by default is the last column. */
  public Classifier fit(Table table) {
    return new Fitting(settings).of(table);
  }

  /** Learns the named column. */
  public Classifier fit(Table table, String label) {
    return schema(settings.schema.label(label)).fit(table);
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
    return new Fitting(settings).of(reader);
  }

  /**
   * Fits under another model's encoding or {@link Encoding#ofPool a pool's}, grown by any new
   * classes and categories. The table may have one class, or no labels.
   */
  public Classifier fit(Table table, Encoding encoding) {
    return new Fitting(settings).under(encoding, table);
  }

  /**
   * Internal: sparse TAP on rows that are elsewhere. The basis and hyperparameters come from the
   * sample. The warnings are asked for once every row has been read.
   */
  public Classifier fit(
      Shards rows, Encoding encoding, Table sample, Supplier<List<String>> warnings) {
    return new Fitting(method(Method.SPARSE).settings).remote(rows, encoding, sample, warnings);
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
    Settings online = method(Method.ONLINE).settings;
    online.requireCoherent();
    return online;
  }

  private Trainer with(Consumer<Settings> change) {
    Settings copy = settings.copy();
    change.accept(copy);
    return new Trainer(copy);
  }
}
