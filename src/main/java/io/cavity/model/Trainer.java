package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.fit.Fitting;
import io.cavity.fit.Model;
import io.cavity.fit.Origin;
import io.cavity.fit.Plan;
import io.cavity.fit.Streaming;
import io.cavity.fit.TrainingSet;
import io.cavity.inference.Method;
import io.cavity.inference.Solution;
import io.cavity.inference.sparse.Shards;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Backend;
import io.cavity.option.Keys;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.table.Encoding;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.table.encoding.LabelKind;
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
  private final Plan plan;

  /** For each field, where a dense fit to the same rows ended; or none. */
  private final List<Solution.Start> warm;

  private Trainer(Settings settings, Progress progress, List<Solution.Start> warm) {
    this.plan =
        new Plan(Kinds.presumed(settings), encoding -> Kinds.target(settings, encoding), progress);
    this.warm = warm;
  }

  private Trainer by(Settings other) {
    return new Trainer(other, progress(), warm);
  }

  /** Every option of a fit, in the order of {@code --help}. */
  public static List<ModelOption<?>> options() {
    List<ModelOption<?>> all = new ArrayList<>(Options.all());
    all.addAll(all.indexOf(Options.TUNE) + 1, ClassOptions.ALL);
    return List.copyOf(all);
  }

  /**
   * TAP (sparse for a large table) with probit noise and the kernel {@link Kernels#auto}, tuned by
   * evidence. The kernel is rbf instead with a given length scale or variance, ARD, no scaling,
   * another criterion or no noise.
   */
  public static Trainer defaults() {
    return new Trainer(Settings.NONE, Progress.NONE, List.of());
  }

  /** Unless this is called, the method is TAP, or sparse where a dense fit would be too dear. */
  public Trainer method(Method method) {
    return with(Keys.METHOD, method);
  }

  /** One of {@link io.cavity.kernel.Kernels}, or your own: auto by default. */
  public Trainer kernel(Kernel kernel) {
    return kernel(KernelFormula.of(kernel));
  }

  /** A sum or product, each of whose terms has its own length scale and variance. */
  public Trainer kernel(KernelFormula kernel) {
    return by(settings().without(Options.DEGREE).with(Keys.KERNEL, kernel));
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
    return ard(true)
        .pinning(new Pin("length_scale", OptionalInt.empty(), Optional.of(column), value));
  }

  /** Holds the length scale of one term of a sum or product, counted from 0. */
  public Trainer lengthScaleOfTerm(int term, double value) {
    return pinning(new Pin("length_scale", OptionalInt.of(term), Optional.empty(), value));
  }

  /** Holds the variance of one term, counted from 0. */
  public Trainer varianceOfTerm(int term, double value) {
    return pinning(new Pin("variance", OptionalInt.of(term), Optional.empty(), value));
  }

  private Trainer pinning(Pin pin) {
    return by(Keys.pinning(settings(), pin));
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
    return by(Keys.holding(settings(), name, value));
  }

  /** Tunes a parameter that is otherwise held. */
  public Trainer tuneParameter(String name) {
    return by(Keys.tuning(settings(), name));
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

  /** How labels depend on the field. It is the probit by default. */
  public Trainer likelihood(Likelihood likelihood) {
    return with(Keys.LIKELIHOOD, new Signs(likelihood));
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
    return by(plan.inheriting(values.fixed(), Criterion.NONE, 0).settings());
  }

  /** Holds the values of a model of the same columns, and reports them as it does. */
  public Trainer inherit(Model model) {
    Origin origin = model.origin();
    return by(
        plan.inheriting(model.hyperparameters(), origin.criterion(), origin.tuningFits())
            .settings());
  }

  /** Starts from where a dense fit to the same rows ended. */
  public Trainer warmedBy(Model model) {
    return new Trainer(settings(), progress(), model.posterior().starts());
  }

  /**
   * Fits by the sparse method at a sparse model's basis and hyperparameters. It needs that model's
   * encoding.
   */
  public Trainer basisOf(Model.Holder fitted) {
    return basisOf(fitted.model());
  }

  /** The same for any kind of target. A noise field is held too. */
  public Trainer basisOf(Model model) {
    if (model.basis().isEmpty()) {
      throw new InputException(
          Code.METHOD_CANNOT,
          "This %s model keeps its rows, and has no basis to take. Fit it with {basis}.",
          model.origin().method());
    }
    return method(Method.SPARSE)
        .hold(model.hyperparameters().withoutParts())
        .with(Keys.HELD_BASIS, model.posterior().rows())
        .with(Keys.HELD_NOISE, model.noiseField());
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

  /**
   * Whether the online method learns sorted rows as they come, in updates too. By default it
   * shuffles them.
   */
  public Trainer inOrder(boolean wanted) {
    return with(Options.IN_ORDER, wanted);
  }

  /** Refuses a setting that none of these methods would heed. */
  public void requireUsefulTo(List<Method> methods) {
    plan.requireUsefulTo(methods);
  }

  /** Refuses now rows that are past this method's limits, before others are fitted to them. */
  public void requireRoomFor(TrainingSet encoded) {
    Fitting.requireRoom(plan, encoded);
  }

  /** The same with another method, and without the settings that do not apply to that. */
  public Trainer switchedTo(Method method) {
    return by(plan.switchedTo(method).settings());
  }

  /** How common the classes are where the model will be used. */
  public Trainer classPriors(ClassPriors priors) {
    return with(ClassOptions.PRIORS, priors);
  }

  /** How the model's probabilities become a predicted class: the most probable by default. */
  public Trainer decision(Decision decision) {
    return with(ClassOptions.DECISION, decision);
  }

  /** Without the options for its answers, which may name labels that a fold lacks. */
  public Trainer plainlyAnswering() {
    return by(settings().without(ClassOptions.DECISION));
  }

  /** The roles of the columns. This replaces an earlier {@link #scale}. */
  public Trainer schema(Schema schema) {
    return with(Keys.SCHEMA, schema);
  }

  /** The label is one of these grades, lowest first. Numbers need not be listed. */
  public Trainer grades(String... lowestFirst) {
    return with(Options.GRADES, lowestFirst);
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
    return new Trainer(settings(), listener, warm);
  }

  /** Sets any of the {@link #options}. */
  public <T> Trainer with(Settings.Key<T> key, T value) {
    return by(settings().with(key, value));
  }

  public Settings settings() {
    return plan.settings();
  }

  public Plan plan() {
    return plan;
  }

  /** TAP if none was chosen, though a large fit may then be sparse. */
  public Method method() {
    return settings().get(Keys.METHOD);
  }

  public Schema schema() {
    return plan.schema();
  }

  public long seed() {
    return settings().get(Options.SEED);
  }

  public int threads() {
    return settings().get(Options.THREADS);
  }

  public Backend backend() {
    return settings().get(Options.BACKEND);
  }

  public Progress progress() {
    return plan.progress();
  }

  /** Takes the label for this kind unless the schema names one, whatever its cells look like. */
  public Trainer presuming(LabelKind kind) {
    return with(Keys.PRESUMED, kind);
  }

  /** For a fit that is to give a {@link Classifier}. Refuses a label that is said to be no such. */
  public Trainer classifying() {
    Trainer trainer = presuming(LabelKind.CLASSES);
    trainer.schema().target().ifPresent(Kinds::requireClassifiable);
    return trainer;
  }

  /** Learns the schema's label, which by default is the last column, as classes. */
  public Classifier fit(Table table) {
    return new Classifier(classifying().model(table));
  }

  /** The same for any kind of target, as are the other methods of this name. */
  public Model model(Table table) {
    return Fitting.fit(plan.coherent(), table, warm);
  }

  /** Learns the schema's label as a number. */
  public Regressor regressor(Table table) {
    return new Regressor(with(Options.TARGET, LabelKind.NUMBER).model(table));
  }

  /** Learns the named column as a number. */
  public Regressor regressor(Table table, String label) {
    return with(Options.LABEL, label).regressor(table);
  }

  /** Learns from rows of numbers. NaN is a missing cell, or a missing label. */
  public Regressor regressor(double[][] rows, double[] labels) {
    List<String> cells = Arrays.stream(labels).mapToObj(Regressor::cell).toList();
    return regressor(Tables.of(rows).withColumn("label", cells), "label");
  }

  /** The online method reads a block at a time; the others read all that is left first. */
  public Regressor regressor(TableReader reader) {
    return new Regressor(with(Options.TARGET, LabelKind.NUMBER).model(reader));
  }

  /** Learns the schema's label as a time. Without a column of events, none was censored. */
  public Survival survival(Table table) {
    return new Survival(with(Options.TARGET, LabelKind.TIME).model(table));
  }

  /** Learns the named time. The other column says whether it ended in the event. */
  public Survival survival(Table table, String time, String event) {
    return with(Options.LABEL, time).with(Options.EVENT, event).survival(table);
  }

  /** The first half of {@link #fit(Table)}, by a method that does not stream. */
  public TrainingSet encode(Table table) {
    return TrainingSet.of(plan.coherent(), table);
  }

  /** The second half. */
  public Model model(TrainingSet encoded) {
    return Fitting.fit(plan.coherent(), encoded, warm);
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
    return new Classifier(classifying().model(reader));
  }

  public Model model(TableReader reader) {
    return Fitting.fit(plan.coherent(), reader);
  }

  /**
   * Fits under another model's encoding or {@link Encoding#ofPool a pool's}, grown by any new
   * classes and categories. The table may have one class, or no labels.
   */
  public Classifier fit(Table table, Encoding encoding) {
    Kinds.requireClassifiable(encoding.label().kind());
    return new Classifier(model(table, encoding));
  }

  public Model model(Table table, Encoding encoding) {
    return Fitting.fit(plan.coherent(), table, encoding);
  }

  /**
   * Sparse TAP on rows that are elsewhere. The basis and hyperparameters come from the sample. The
   * warnings are asked for once every row has been read.
   */
  public Classifier fit(
      Shards rows, Encoding encoding, Table sample, Supplier<List<Notice>> warnings) {
    return new Classifier(model(rows, encoding, sample, warnings));
  }

  public Model model(
      Shards rows, Encoding encoding, Table sample, Supplier<List<Notice>> warnings) {
    return Fitting.fit(method(Method.SPARSE).plan.coherent(), rows, encoding, sample, warnings);
  }

  /**
   * An online learner whose encoding and hyperparameters come from these rows, and which has learnt
   * them.
   */
  public OnlineLearner learner(Table firstRows) {
    OnlineLearner learner = new OnlineLearner(Streaming.learner(online(), firstRows));
    learner.learn(firstRows);
    return learner;
  }

  /**
   * An online learner for rows of so many numbers, which has seen none. Nothing is scaled or tuned:
   * what is not given takes the value that tuning would start from. More classes may come later.
   */
  public OnlineLearner learner(List<String> classes, int columns) {
    Plan unscaled = online().with(Options.SCALE, Scaling.NONE);
    if (columns < 1) {
      throw new InputException(
          Code.BAD_VALUE, "A learner needs 1 column or more, not %s.", columns);
    }
    Table blank = Tables.of(new double[1][columns]);
    Encoding encoding =
        ClassTarget.withClasses(
            Encoding.ofPool(blank, unscaled.schema(), aboutNoRealRow -> {}), classes);
    return new OnlineLearner(Streaming.learner(unscaled, blank.source(), encoding));
  }

  private Plan online() {
    return classifying().method(Method.ONLINE).plan.coherent();
  }
}
