package io.cavity.tuning;

import io.cavity.kernel.KernelFormula;
import io.cavity.tuning.Hyperparameter.Kind;
import java.util.Map;

/**
 * What the user asks of the hyperparameters.
 *
 * @param given values to hold. Noise and flip are tuned only when they are absent here.
 * @param ard whether each column has a length scale of its own
 * @param typical rows whose spread centres the prior on length scales; if none, the training rows
 */
public record Request(
    KernelFormula kernel,
    Map<Kind, Double> given,
    boolean ard,
    Criterion criterion,
    double[][] typical) {
  public Request(KernelFormula kernel, Map<Kind, Double> given, boolean ard, Criterion criterion) {
    this(kernel, given, ard, criterion, new double[0][]);
  }

  Request isotropic() {
    return new Request(kernel, given, false, criterion, typical);
  }
}
