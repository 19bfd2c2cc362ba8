package io.cavity.tuning;

import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.parameter.Columns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the user asks of the hyperparameters, and the algebra that is to find them.
 *
 * @param given by name, a value to hold, or none to have it tuned. What is absent is as it was
 *     declared.
 * @param pins values for single terms and columns, which go before those
 * @param ard whether each column has a length scale of its own
 * @param sharesNoise whether the rows of a group have a part of their noise in common
 * @param typical rows whose spread centres the prior on length scales; if empty, those that tuning
 *     sees
 */
public record Request(
    KernelFormula kernel,
    ObservationModel likelihood,
    Map<String, OptionalDouble> given,
    List<Pin> pins,
    boolean ard,
    boolean sharesNoise,
    Criterion criterion,
    Columns columns,
    Optional<double[][]> typical,
    Algebra algebra) {
  Request isotropic() {
    List<Pin> common = pins.stream().filter(pin -> pin.column().isEmpty()).toList();
    return new Request(
        kernel,
        likelihood,
        given,
        common,
        false,
        sharesNoise,
        criterion,
        columns,
        typical,
        algebra);
  }

  /** For work on these very rows. */
  public Request remembering(double[][] rows) {
    return new Request(
        kernel.remembering(rows, columns),
        likelihood,
        given,
        pins,
        ard,
        sharesNoise,
        criterion,
        columns,
        typical,
        algebra);
  }

  /** The value of the last pin that holds it. */
  Optional<Double> pinned(Hyperparameter h) {
    return pins.stream().filter(pin -> pin.holds(h)).map(Pin::value).reduce((first, last) -> last);
  }
}
