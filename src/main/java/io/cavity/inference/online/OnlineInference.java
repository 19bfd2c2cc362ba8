package io.cavity.inference.online;

import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Validity;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import java.util.List;

/**
 * Where online learning starts: at hyperparameters that a dense method has tuned on the first rows,
 * and with no row learnt. Every row then goes through {@link OnlineFields#learn}.
 *
 * @param capacity the most rows in the basis
 */
public record OnlineInference(Algebra algebra, Inference onFirstRows, int capacity)
    implements Inference {
  @Override
  public Observations observations() {
    return onFirstRows.observations();
  }

  @Override
  public Trial trial(Covariance covariance, ObservationModel likelihood, double tolerance) {
    return onFirstRows.trial(covariance, likelihood, tolerance);
  }

  /** Refuses what a dense fit of the first rows would, and one pass over them might not notice. */
  @Override
  public Result fit(
      Covariance covariance, ObservationModel likelihood, List<Solution.Start> starts) {
    Observations first = observations();
    if (likelihood.isStrict()) {
      onFirstRows.fit(covariance, likelihood, List.of());
    } else if (first.count() > 0) {
      Validity.require(algebra, covariance, first.rows());
    }
    Posterior prior = OnlineFields.prior(algebra, covariance, likelihood, first.fields(), capacity);
    LeaveOneOut ofNoRows = score -> score.of(Fields.blank(first.fields(), 0), first.slice(0, 0));
    return new Result(
        prior, new double[first.table().stratumCount()], ofNoRows, new double[0], List.of());
  }
}
