package io.cavity.model;

import io.cavity.file.ModelFile;
import io.cavity.fit.Learner;
import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A fitted model of classes or grades. It is immutable and safe across threads. */
public final class Classifier extends Fitted<Classifier, Predictions, Assessment> {
  private final ClassTarget target;
  private final ClassHead head;

  Classifier(Model model) {
    super(model, Predictions.class, Assessment.class);
    this.target = (ClassTarget) model.target();
    this.head = (ClassHead) model.head();
  }

  /** The model as a classifier, if its labels are classes. */
  public static Optional<Classifier> of(Model model) {
    return Optional.of(model).filter(m -> m.target() instanceof ClassTarget).map(Classifier::new);
  }

  /** Opens a model file, to run on all cores. */
  public static Classifier load(Path file) {
    return load(file, Backend.AUTO, Runtime.getRuntime().availableProcessors());
  }

  /** The back end and the threads change how fast the model answers, and not its answers. */
  public static Classifier load(Path file, Backend backend, int threads) {
    return opened(
        file.toString(), ModelFile.read(file, Algebra.of(backend, threads), Kinds::reader));
  }

  /** Reads a model file's bytes. Messages call it by this name. */
  public static Classifier read(InputStream in, String name, Backend backend, int threads) {
    return opened(name, Kinds.read(in, name, backend, threads));
  }

  private static Classifier opened(String file, Model model) {
    return of(model).orElseThrow(() -> Kinds.otherKind(file, model, "Classifier"));
  }

  /** A learner that goes on from a model that keeps no rows, as if it had never stopped. */
  public OnlineLearner learner() {
    return new OnlineLearner(Learner.after(model()));
  }

  /**
   * The same model with another way of choosing the predicted class. What the decision leaves unset
   * stays as it was. A model that keeps no rows keeps the {@link #selfAssessment} of its fit.
   */
  public Classifier deciding(Decision decision) {
    if (decision.isUsual()) {
      return this;
    }
    Decision merged = decision.over(decision(), classes()).pinnedTo(classes());
    return new Classifier(
        model()
            .with(
                new ClassTarget(classes(), target.priors(), merged, areGrades()),
                head.deciding(merged)));
  }

  /** How probabilities become a predicted class. */
  public Decision decision() {
    return target.decision();
  }

  /** The answers where the fields are these. */
  public Predictions predictAt(List<Fields> fields) {
    return head.answer(fields, List.of());
  }

  /** In sort order, which is numeric if all are numbers. Grades go from the lowest. */
  public List<String> classes() {
    return target.classes();
  }

  /** Whether the classes are {@link Trainer#grades grades}. */
  public boolean areGrades() {
    return target.areGrades();
  }

  /**
   * The value of the field at which each grade gives way to the next; none unless they are grades.
   */
  public double[] gradeCuts() {
    return head.probabilities().link() instanceof GradeLink link ? link.cuts() : new double[0];
  }

  /** Each class's share of the training rows. */
  public double[] classShares() {
    return head.probabilities().shares().clone();
  }

  /** How common the model takes each class to be: its share of the training rows, unless set. */
  public double[] classPriors() {
    return head.probabilities().priors().clone();
  }

  /** Whether {@link #classPriors} differ from the training rows' shares. */
  public boolean isReweighted() {
    return head.probabilities().isReweighted();
  }

  /**
   * The c that multiplies the log odds, fitted on leave-one-out predictions. It is 1 for two
   * classes, unless many values were tuned, as under the default kernel.
   */
  public double calibration() {
    return head.probabilities().sharpness();
  }

  /**
   * The columns by how far shuffling each moves the probabilities, the furthest first. It needs no
   * ARD, and costs 200 predictions for each column.
   */
  public List<Relevance> sensitivity() {
    return Relevance.byShuffling(model(), rows -> predictEncoded(rows)::probabilities);
  }

  @Override
  Classifier around(Model other) {
    return new Classifier(other);
  }
}
