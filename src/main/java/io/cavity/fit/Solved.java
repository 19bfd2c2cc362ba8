package io.cavity.fit;

import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.noise.NoiseField;
import io.cavity.inference.noise.NoiseFit;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Tuner;
import io.cavity.tuning.TuningRows;
import java.util.List;
import java.util.Optional;

/**
 * The final fit, with a noise field if its rows turn out to need one. A dense method is then solved
 * again with each row's own noise. For any other, the noise field only widens and narrows answers.
 *
 * @param rows as the fit saw them
 * @param noises how many times the usual noise each of them had; or none
 */
record Solved(Inference.Result fit, Observations rows, double[] noises, Optional<NoiseFit> noise) {
  static Solved of(
      Methods methods,
      Method method,
      Inference inference,
      Observations rows,
      Tuner.Result tuned,
      Columns columns) {
    Hyperparameters values = tuned.hyperparameters();
    GaussianProcess process = values.process(methods.algebra(), columns);
    double[] none = new double[0];
    if (!process.likelihood().hasNoiseField() || method.streams() || rows.count() == 0) {
      return new Solved(inference.fit(process, tuned.starts()), rows, none, Optional.empty());
    }
    // Only TAP's cavities are residuals that a row had no part in.
    boolean isOwn = !method.isDense();
    Inference.Result first =
        (isOwn ? inference : methods.rough().inference(Method.TAP, rows))
            .fit(process, tuned.starts());
    Optional<NoiseFit> noise =
        methods
            .plan()
            .settings()
            .given(Keys.HELD_NOISE)
            .map(
                held ->
                    held.map(
                        field ->
                            new NoiseFit(field, field.factors(methods.algebra(), rows.rows()))))
            .orElseGet(() -> noise(methods, first, rows, values, columns));
    // What a group shares of its noise is in K, where it is the same for every row.
    boolean solvesWith = method.isDense() && process.shared().among(rows.groups()).added() == 0;
    double[] noises = noise.filter(found -> solvesWith).map(NoiseFit::factors).orElse(none);
    Observations noisy = rows.noisier(noises);
    Inference.Result fit =
        isOwn && noises.length == 0
            ? first
            : methods.inference(method, noisy).fit(process, tuned.starts());
    return new Solved(fit, noisy, noises, noise);
  }

  private static Optional<NoiseFit> noise(
      Methods methods,
      Inference.Result first,
      Observations rows,
      Hyperparameters values,
      Columns columns) {
    List<Fields> cavities =
        HeldOutFields.byGroup(first, rows)
            .fields()
            .orElseGet(() -> ((BasisPosterior) first.posterior()).cavities(rows));
    return NoiseFit.of(
        first.posterior().process(),
        values.noiseKernels(columns),
        rows,
        cavities.get(0),
        TuningRows.lots(rows.rows(), columns, methods.plan().get(Options.SEED)));
  }

  /** Each row's, with the noise that it was solved at. */
  LeaveOneOut cavities() {
    return LeaveOneOut.of(
        () -> Fields.noisier(fit.leaveOneOut().fields().orElseThrow(), noises), rows);
  }

  /** The same fields, each with its row's share of the noise field. */
  LeaveOneOut withNoises(LeaveOneOut plain, Observations given) {
    if (noise.isEmpty()) {
      return plain;
    }
    if (plain.fields().isPresent()) {
      return LeaveOneOut.of(
          () -> Fields.noisier(plain.fields().get(), noise.get().factors()), given);
    }
    NoiseField field = noise.get().field();
    Backend backend = fit.posterior().process().algebra().backend();
    return score ->
        plain.sum(
            (fields, some) ->
                score.of(
                    Fields.noisier(fields, field.factors(Algebra.of(backend, 1), some.rows())),
                    some));
  }
}
