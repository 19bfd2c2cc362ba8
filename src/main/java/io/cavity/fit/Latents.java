package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Posterior;
import io.cavity.inference.noise.NoiseField;
import io.cavity.kernel.Gram;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Retained;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** What a head answers from: the posterior's fields at new rows, with each row's noise. */
final class Latents {
  private final Posterior posterior;
  private final Algebra algebra;
  private final Optional<NoiseField> noise;
  private final Retained<Gram> ofNoise;

  Latents(Posterior posterior, Optional<NoiseField> noise) {
    this.posterior = posterior;
    this.noise = noise;
    Algebra own = posterior.process().algebra();
    algebra = own;
    ofNoise =
        new Retained<>(
            () -> new Gram(own, noise.orElseThrow().covariance(), noise.orElseThrow().rows()));
  }

  List<Fields> at(double[][] inputs, IntFunction<Place> place, Progress progress) {

    Progress.Meter meter = progress.meter("Predicting", inputs.length);
    Function<NewRows, List<Fields>> block =
        some -> {
          List<Fields> fields = unchecked(some);
          meter.add(fields.get(0).count());
          return fields;
        };
    return finite(posterior.inBlocks(inputs, block), place);
  }

  List<Fields> at(NewRows block, IntFunction<Place> place) {
    return finite(unchecked(block), place);
  }

  private List<Fields> unchecked(NewRows block) {
    return withNoise(posterior.predict(block), block);
  }

  List<Fields> withNoise(List<Fields> fields, NewRows block) {
    return noise
        .map(
            field ->
                Fields.noisier(fields, ofNoise.use(gram -> field.factors(algebra, gram, block))))
        .orElse(fields);
  }

  private List<Fields> finite(List<Fields> all, IntFunction<Place> place) {
    for (Fields fields : all) {
      for (int row = 0; row < fields.count(); row++) {
        if (!Double.isFinite(fields.means()[row] + fields.variances()[row])) {
          throw new InputException(
              Code.KERNEL_OVERFLOW,
              "%s: the kernel '%s' has no finite value at this row. Check it for a number far out of range.",
              place.apply(row),
              posterior.process().covariance().formula());
        }
      }
    }
    return all;
  }
}
