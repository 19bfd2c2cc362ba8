package io.cavity.likelihood;

import io.cavity.parameter.Parameterised;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** How outcomes depend on the field. It is all that solvers and tuners know of a target. */
public interface ObservationModel extends Parameterised<ObservationModel>, Serializable {
  RowTerm of(Outcome y);

  /** The term of each row. */
  default IntFunction<RowTerm> terms(List<Outcome> outcomes) {
    return row -> of(outcomes.get(row));
  }

  /** With whatever it must know of the training outcomes, such as their units. */
  default ObservationModel fittedTo(List<Outcome> outcomes) {
    return this;
  }

  /** Whether what it was {@link #fittedTo} still holds for these outcomes. */
  default boolean admits(List<Outcome> outcomes) {
    return true;
  }

  /** Whether only the ratio of K to v matters, as it does for signs. */
  default boolean isScaleFree() {
    return false;
  }

  /** Unless it is scale-free, the variance that a kernel's are measured against. */
  default double unit() {
    return 1;
  }

  /** With its own noise, but with fields that mean what they do under the other. */
  default ObservationModel onScaleOf(ObservationModel other) {
    return this;
  }

  /** Whether a fit should learn where its rows are noisier. */
  default boolean hasNoiseField() {
    return false;
  }

  /** v, the {@link RowTerm#noise} of a usual row. */
  double noise();

  /** Whether ln p is concave in the field. Otherwise sites may have negative precisions. */
  boolean isLogConcave();

  /** Whether a field outside its outcome is impossible. */
  boolean isStrict();

  /** A concave model of the same outcomes that is quick to compute, for a rough start. */
  ObservationModel standIn(double noise);

  /** The same with other noise, if its noise is Gaussian and is just added to the field. */
  default Optional<ObservationModel> withNoise(double noise) {
    return Optional.empty();
  }

  /** Whether any start reaches the same solution, with no wall in the way. */
  default boolean isSmoothAndConcave() {
    return noise() > 0 && isLogConcave();
  }

  /** The end of a list of things to try when the equations are not solved. */
  default String remedy() {
    return "or a smaller {variance}";
  }

  /** What a user is told when it is strict, and no field lies inside every outcome. */
  default String contradiction() {
    return "No field of this kernel meets every outcome, as noise 0 demands. Set {noise} above 0.";
  }
}
