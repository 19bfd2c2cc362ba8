package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.fit.TrainingSet;
import io.cavity.inference.Observations;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.noise.Ladder;
import io.cavity.likelihood.quantity.Sample;
import io.cavity.model.number.Miss;
import io.cavity.model.number.NumberTarget;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.encoding.LabelKind;
import io.cavity.targets.Examples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Smile's regressions, on the inputs and weights that Cavity gets. Each picks its settings from a
 * grid by the squared error of five inner folds, whose residuals also give it its quantiles.
 */
public enum NumberBaseline implements Peer {
  /** Linear regression with a ridge penalty. */
  RIDGE,
  /** A random forest. */
  FOREST,
  /** Gradient-boosted trees. */
  BOOSTING;

  /** With its residual at each training row, while that was held out. */
  private record Trial(SmileRegressions.Candidate candidate, double[] residuals, double loss) {}

  @Override
  public Missed test(Split split, Schema schema, long seed) {
    Encoding encoding = Encoding.fit(split.train(), schema.target(LabelKind.NUMBER), ignored -> {});
    NumberTarget numbers = new NumberTarget(false);
    Observations train =
        numbers.observations(
            TrainingSet.read(numbers, split.train(), encoding, encoding.encoder(), ignored -> {}));
    List<Fold> folds = innerFolds(train, new Random(seed));
    Trial best =
        Peer.withSmile(
            () ->
                grid(train, seed).stream()
                    .map(candidate -> trial(candidate, train, folds))
                    .min(Comparator.comparingDouble(Trial::loss))
                    .orElseThrow());
    Sample residuals =
        new Sample(
            IntStream.range(0, train.count())
                .mapToObj(i -> Outcome.at(best.residuals[i]).weighing(train.weights()[i]))
                .toList());
    double[] spread = Vectors.of(Ladder.TWENTIETHS, k -> residuals.quantile(Ladder.twentieth(k)));
    ToDoubleFunction<double[]> model = best.candidate.fit(train);
    Encoding weighed = encoding.weighedOn(split.test());
    Examples test = numbers.read(split.test(), weighed, weighed.encoder());
    List<Miss> misses = new ArrayList<>();
    for (int i = 0; i < test.count(); i++) {
      double said = model.applyAsDouble(test.inputs()[i]);
      double[] quantiles = Vectors.of(spread.length, k -> said + spread[k]);
      misses.add(Miss.of(test.labels().get(i).low(), said, quantiles, 0));
    }
    return new Missed(misses, test.weights());
  }

  private List<SmileRegressions.Candidate> grid(Observations train, long seed) {
    return switch (this) {
      case RIDGE -> SmileRegressions.ridges();
      case FOREST -> SmileRegressions.forests(train, seed);
      case BOOSTING -> SmileRegressions.boosters(seed);
    };
  }

  private static Trial trial(
      SmileRegressions.Candidate candidate, Observations data, List<Fold> folds) {
    double[] residuals = new double[data.count()];
    for (Fold fold : folds) {
      ToDoubleFunction<double[]> model = candidate.fit(data.select(fold.train()));
      for (int i : fold.test()) {
        residuals[i] = data.outcome(0, i).low() - model.applyAsDouble(data.rows()[i]);
      }
    }
    double loss = Vectors.sum(data.count(), i -> data.weights()[i] * residuals[i] * residuals[i]);
    return new Trial(candidate, residuals, loss);
  }

  /** Of whole groups, if there are enough. */
  private static List<Fold> innerFolds(Observations data, Random random) {
    if (data.count() < 2 * INNER_FOLDS) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "{baselines} tunes on at least %s training rows in every fold, and one has %s. Give more rows or more {folds}.",
          2 * INNER_FOLDS,
          data.count());
    }
    IntStream groups =
        data.members().size() >= INNER_FOLDS
            ? Arrays.stream(data.groups())
            : IntStream.range(0, data.count());
    int[] strata = IntStream.range(0, data.count()).map(data::stratum).toArray();
    return new Folding(
            "",
            strata,
            data.sizes().length,
            groups.mapToObj(Integer::toString).toList(),
            new double[0])
        .folds(INNER_FOLDS, random);
  }

  /** The name in output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
