package io.cavity.likelihood.noise;

import io.cavity.parameter.Parameter;
import io.cavity.parameter.Parameterised;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.io.Serializable;
import java.util.List;

/** The shape of the noise that is added to a field. Its size is given where it is used. */
public interface Noise extends Parameterised<Noise>, Serializable {
  Noise GAUSSIAN = new Gaussian();

  /** The sum of a Gaussian of this variance λ, and noise of the size v. */
  Residual added(double variance, double noise);

  boolean isLogConcave();

  /** The share of v that is Gaussian. A term is smooth on that scale. */
  double core();

  /** See {@link #GAUSSIAN}. */
  record Gaussian() implements Noise {
    @Override
    public Residual added(double variance, double noise) {
      return new Bell(Math.sqrt(variance + noise));
    }

    @Override
    public boolean isLogConcave() {
      return true;
    }

    @Override
    public double core() {
      return 1;
    }

    @Override
    public String name() {
      return "gaussian";
    }

    @Override
    public List<Parameter> parameters(Scales scales) {
      return List.of();
    }

    @Override
    public Noise at(Values values) {
      return this;
    }
  }
}
