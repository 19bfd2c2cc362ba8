package io.cavity.tuning;

import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.ObservationModel;
import io.cavity.parameter.Columns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the user asks of the hyperparameters.
 *
 * @param given by name, a value to hold, or none to have it tuned. What is absent is as it was
 *     declared.
 * @param pins values for single terms and columns, which go before those
 * @param ard whether each column has a length scale of its own
 * @param typical rows whose spread centres the prior on length scales; if empty, those that tuning
 *     sees
 */
public record Request(
    KernelFormula kernel,
    ObservationModel likelihood,
    Map<String, OptionalDouble> given,
    List<Pin> pins,
    boolean ard,
    Criterion criterion,
    Columns columns,
    Optional<double[][]> typical) {
  Request isotropic() {
    return new Request(
        kernel,
        likelihood,
        given,
        pins.stream().filter(pin -> pin.column().isEmpty()).toList(),
        false,
        criterion,
        columns,
        typical);
  }
}
