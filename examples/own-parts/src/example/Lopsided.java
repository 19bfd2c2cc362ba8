package example;

import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Tilted;
import io.cavity.numerics.Normal;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;

/**
 * Labels that are wrong at two rates, as when cases of a disease go unrecorded far more often than
 * they are invented. The chance of the later class is falseYes + (1 − falseYes − falseNo) Φ(h).
 * Both rates are tuned.
 */
public record Lopsided(double falseYes, double falseNo) implements Likelihood {
  public Lopsided() {
    this(0.02, 0.02);
  }

  @Override
  public String name() {
    return "lopsided";
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    Axis rate = Axis.Warp.BELOW_HALF.between(1e-5, 0.02, 0.45);
    return List.of(
        Parameter.of("false_yes", rate, 2).untunedAt(falseYes),
        Parameter.of("false_no", rate, 2).untunedAt(falseNo));
  }

  @Override
  public Lopsided at(Values values) {
    return new Lopsided(values.get("false_yes"), values.get("false_no"));
  }

  @Override
  public double logProbability(double label, double mean, double variance) {
    double floor = label > 0 ? falseYes : falseNo;
    return Math.log(floor + (1 - falseYes - falseNo) * Normal.cdf(label * margin(mean, variance)));
  }

  @Override
  public Tilted tilt(double label, double mean, double variance) {
    double spread = variance + noise();
    double slope =
        (1 - falseYes - falseNo) * Normal.density(margin(mean, variance)) / Math.sqrt(spread);
    double force = label * slope / Math.exp(logProbability(label, mean, variance));
    return Tilted.of(mean, variance, force, force * (force + mean / spread));
  }

  @Override
  public double noise() {
    return 1;
  }

  @Override
  public boolean isLogConcave() {
    return false;
  }
}
