package io.cavity.model;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.linalg.Backend;
import io.cavity.table.Schema;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameters;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A trainer's settings, at their defaults. Each trainer has a copy that never changes. */
final class Settings {
  Schema schema = Schema.defaults();
  Method method = Method.TAP;
  KernelFormula kernel = KernelFormula.of(Kernels.rbf());
  final Map<Kind, Double> given = new EnumMap<>(Map.of(Kind.NOISE, 1.0, Kind.FLIP, 0.0));
  boolean ard;
  @Nullable Hyperparameters held;
  Criterion criterion = Criterion.EVIDENCE;
  ClassPriors classPriors = ClassPriors.observed();
  double tolerance = 1e-4;
  int maxIterations = 200;
  long seed;
  Backend backend = Backend.AUTO;
  int threads = Runtime.getRuntime().availableProcessors();
  Progress progress = Progress.NONE;
  @Nullable Integer basis;
  @Nullable Integer firstRows;
  double @Nullable [][] heldBasis;

  /** Whether the method is TAP only while a dense fit is affordable. */
  boolean auto = true;

  /** If set, how many fits tuned the held values, which then keep their statuses. */
  @Nullable Integer inheritedFits;

  /** Those that solve a model's equations again, at its hyperparameters. */
  static Settings keeping(Parts model, Progress progress) {
    Settings settings = like(model, progress);
    settings.inherit(model.hyperparameters(), model.origin());
    return settings;
  }

  /** Those that tune again what was tuned, or if nothing was, what is tuned by default. */
  static Settings retuning(Parts model, Progress progress) {
    Settings settings = like(model, progress);
    List<Hyperparameter> all = model.hyperparameters().all();
    boolean anyTuned = all.stream().anyMatch(h -> h.status() != Hyperparameter.Status.FIXED);
    settings.given.clear();
    for (Hyperparameter h : all) {
      boolean ofLabels = h.kind() == Kind.NOISE || h.kind() == Kind.FLIP;
      if (h.status() == Hyperparameter.Status.FIXED && (anyTuned || ofLabels)) {
        settings.given.put(h.kind(), h.value());
      }
      settings.ard |= h.column().isPresent();
    }
    Criterion criterion = model.origin().criterion();
    settings.criterion = criterion == Criterion.NONE ? Criterion.EVIDENCE : criterion;
    return settings;
  }

  private static Settings like(Parts model, Progress progress) {
    Settings settings = new Settings();
    settings.method = model.origin().method();
    settings.auto = false;
    settings.kernel = model.hyperparameters().kernel();
    settings.classPriors = model.classPriors();
    settings.tolerance = model.origin().tolerance();
    settings.maxIterations = model.origin().maxIterations();
    settings.seed = model.origin().seed();
    settings.backend = model.posterior().algebra().backend();
    settings.threads = model.posterior().algebra().workers().threads();
    settings.progress = progress;
    return settings;
  }

  void hold(Hyperparameters values) {
    held = values;
    inheritedFits = null;
    kernel = values.kernel();
    criterion = Criterion.NONE;
    given.putAll(Map.of(Kind.NOISE, values.noise(), Kind.FLIP, values.flip()));
  }

  void inherit(Hyperparameters values, Origin origin) {
    hold(values);
    criterion = origin.criterion();
    inheritedFits = origin.tuningFits();
  }

  /** Refuses options that contradict each other, or that the method would pass over. */
  void requireCoherent() {
    for (Kind kind : List.of(Kind.NOISE, Kind.FLIP)) {
      if (criterion == Criterion.NONE && !given.containsKey(kind)) {
        throw new InputException(
            "--" + kind + " auto asks for tuning, and --tune none forbids it. Drop one of them.");
      }
    }
    if ((basis != null || heldBasis != null) && method.isDense() && !auto) {
      throw new InputException(
          "--basis applies only to --method sparse and online, not to "
              + method
              + ", which keeps every row.");
    }
    if (firstRows != null && method != Method.ONLINE) {
      throw new InputException(
          "--first-rows applies only to --method online, not to " + method + ".");
    }
  }

  Settings copy() {
    Settings copy = new Settings();
    copy.schema = schema;
    copy.method = method;
    copy.kernel = kernel;
    copy.given.clear();
    copy.given.putAll(given);
    copy.ard = ard;
    copy.held = held;
    copy.criterion = criterion;
    copy.classPriors = classPriors;
    copy.tolerance = tolerance;
    copy.maxIterations = maxIterations;
    copy.seed = seed;
    copy.backend = backend;
    copy.threads = threads;
    copy.progress = progress;
    copy.basis = basis;
    copy.heldBasis = heldBasis;
    copy.auto = auto;
    copy.inheritedFits = inheritedFits;
    copy.firstRows = firstRows;
    return copy;
  }
}
