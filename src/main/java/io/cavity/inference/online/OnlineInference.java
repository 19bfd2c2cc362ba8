package io.cavity.inference.online;

import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.kernel.Validity;
import java.util.List;

/**
 * Where online learning starts: at hyperparameters that a dense method has tuned on the first rows,
 * and with no row learnt. Every row then goes through {@link OnlineFields#learn}.
 *
 * @param capacity the most rows in the basis
 */
public record OnlineInference(Inference tuner, int capacity) implements Inference.TunedBy {

  /** Refuses what a dense fit of the first rows would, and one pass over them might not notice. */
  @Override
  public Result fit(GaussianProcess process, List<Solution.Start> starts) {
    Observations first = observations();
    if (process.likelihood().isStrict()) {
      tuner.fit(process, List.of());
    } else if (first.count() > 0) {
      Validity.require(process.algebra(), process.covariance(), first.rows());
    }
    Posterior prior = OnlineFields.prior(process, first.fields(), capacity);
    LeaveOneOut ofNoRows = score -> score.of(Fields.blank(first.fields(), 0), first.slice(0, 0));
    return new Result(
        prior, new double[first.table().stratumCount()], ofNoRows, new double[0], List.of());
  }
}
