package io.cavity.model;

import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.linalg.Backend;
import io.cavity.table.Schema;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Kind;
import java.util.EnumMap;
import java.util.Map;

/** A trainer's settings, at their defaults. Each trainer has a copy that never changes. */
final class Settings {
  Schema schema = Schema.defaults();
  Method method = Method.TAP;
  KernelFormula kernel = KernelFormula.of(Kernels.rbf());
  final Map<Kind, Double> given = new EnumMap<>(Map.of(Kind.NOISE, 1.0, Kind.FLIP, 0.0));
  boolean ard;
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
