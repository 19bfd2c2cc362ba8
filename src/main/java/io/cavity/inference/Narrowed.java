package io.cavity.inference;

import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;

/**
 * A likelihood of signs that turns over a narrower range of the field: p(y | h/width).
 *
 * @param width as a share of the wide one's
 */
record Narrowed(ObservationModel wide, double width) implements ObservationModel {
  private record Term(RowTerm wide, double width) implements RowTerm {
    @Override
    public double logZ(double mean, double variance) {
      return wide.logZ(mean / width, variance / (width * width));
    }

    @Override
    public Tilted tilt(double mean, double variance) {
      Tilted t = wide.tilt(mean / width, variance / (width * width));
      return new Tilted(
          t.force() / width, t.stiffness() / (width * width), t.mean() * width, t.shrinkage());
    }

    @Override
    public double noise() {
      return wide.noise() * width * width;
    }

    @Override
    public double depth(double field) {
      return wide.depth(field);
    }

    @Override
    public int side() {
      return wide.side();
    }
  }

  @Override
  public RowTerm of(Outcome y) {
    return new Term(wide.of(y), width);
  }

  @Override
  public double noise() {
    return wide.noise() * width * width;
  }

  @Override
  public boolean isLogConcave() {
    return wide.isLogConcave();
  }

  @Override
  public boolean isScaleFree() {
    return wide.isScaleFree();
  }

  @Override
  public boolean isStrict() {
    return wide.isStrict();
  }

  @Override
  public ObservationModel standIn(double noise) {
    return wide.standIn(noise);
  }

  @Override
  public String name() {
    return wide.name();
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    return wide.parameters(scales);
  }

  @Override
  public ObservationModel at(Values values) {
    return new Narrowed(wide.at(values), width);
  }
}
