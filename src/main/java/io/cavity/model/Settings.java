package io.cavity.model;

import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.linalg.Backend;
import io.cavity.table.Schema;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameters;
import java.util.EnumMap;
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
    return copy;
  }
}
