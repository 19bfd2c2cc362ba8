package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.quantity.GradeCuts;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Grades: stretches of one field, between its cuts. */
record GradeLink(GradeCuts likelihood, GradeScale scale) implements ClassLink {
  /** Averages over a field reach so many deviations to each side, in at most so many steps. */
  private static final double REACH = 5;

  private static final int MOST_STEPS = 100;

  @Override
  public ClassLink inStream(double[] weights) {
    if (!likelihood.crowds(scale.points())) {
      return this;
    }
    double[] edges = likelihood.edgesByShares(scale.points(), scale.edges(), weights);
    return new GradeLink(likelihood, new GradeScale(scale.points(), edges));
  }

  /** Between each grade and the next. */
  double[] cuts() {
    return Vectors.of(Math.max(0, scale.size() - 1), this::high);
  }

  private double low(int k) {
    return likelihood.cut(scale.outcome(k).low());
  }

  private double high(int k) {
    return likelihood.cut(scale.outcome(k).high());
  }

  private RowTerm term(int k, double noise) {
    return likelihood.of(scale.outcome(k).noisier(noise));
  }

  @Override
  public List<Outcome> outcomes(int k) {
    return List.of(scale.outcome(k));
  }

  @Override
  public double score(List<Fields> fields, int row, int k) {
    return fields.get(0).logZ(row, term(k, fields.get(0).noise(row)));
  }

  @Override
  public double margin(List<Fields> fields, int row, int k) {
    return term(k, 1).depth(fields.get(0).means()[row]);
  }

  @Override
  public int sign(int k) {
    return 1;
  }

  /** An inner grade is the likelier the nearer the field is to the middle of its cuts. */
  @Override
  public Interval interval(List<Fields> fields, int row, int k, double logOdds, double level) {
    RowTerm term = term(k, fields.get(0).noise(row));
    double mean = fields.get(0).means()[row];
    double deviation = Math.sqrt(fields.get(0).variances()[row]);
    DoubleUnaryOperator field =
        term.side() != 0
            ? z -> mean + term.side() * z * deviation
            : z -> term.anchor() + distance(Math.abs(mean - term.anchor()), deviation, z);
    double shift = logOdds - logOdds(term.logZ(mean, deviation * deviation));
    return Interval.of(z -> logOdds(term.logZ(field.applyAsDouble(z), 0)) + shift, logOdds, level);
  }

  /** The size that N(offset, deviation²) exceeds with the chance Φ(z). */
  private static double distance(double offset, double deviation, double z) {
    double wanted = Normal.cdf(z);
    double near = Math.max(0, offset - 10 * deviation);
    double far = offset + 10 * deviation;
    for (int i = 0; i < 32 && deviation > 0; i++) {
      double d = (near + far) / 2;
      if (Normal.cdf((offset - d) / deviation) + Normal.cdf((-offset - d) / deviation) > wanted) {
        near = d;
      } else {
        far = d;
      }
    }
    return near;
  }

  private static double logOdds(double logP) {
    return logP - Math.log(Math.max(-Math.expm1(logP), 1e-16));
  }

  @Override
  public double slope(List<Fields> fields, int row, int k) {
    RowTerm term = term(k, fields.get(0).noise(row));
    double mean = fields.get(0).means()[row];
    double variance = fields.get(0).variances()[row];
    return term.tilt(mean, variance).force()
        / Math.max(-Math.expm1(term.logZ(mean, variance)), 1e-16);
  }

  @Override
  public double entropy(double mean, double variance) {
    return entropy(mean, variance, 1);
  }

  private double entropy(double mean, double variance, double noise) {
    double nats = 0;
    for (int k = 0; k < scale.size(); k++) {
      double logP = term(k, noise).logZ(mean, variance);
      nats -= logP < -700 ? 0 : Math.exp(logP) * logP;
      double rest = scale.size() == 1 ? -Math.expm1(logP) : 0;
      nats -= rest > 0 ? rest * Math.log(rest) : 0;
    }
    return nats / Math.log(2);
  }

  /**
   * By the trapezoid rule, in steps that are short beside both the field's width and the noise's.
   */
  @Override
  public double information(List<Fields> fields, int row) {
    double noise = fields.get(0).noise(row);
    double mean = fields.get(0).means()[row];
    double variance = fields.get(0).variances()[row];
    double sharpness = Math.sqrt(1 + variance / (noise * likelihood.noise()));
    int steps = (int) Math.min(MOST_STEPS, Math.ceil(1.5 * REACH * sharpness));
    double step = REACH / steps;
    double expected = 0;
    for (int i = -steps; i <= steps; i++) {
      double field = mean + i * step * Math.sqrt(variance);
      expected += step * Normal.density(i * step) * entropy(field, 0, noise);
    }
    return variance == 0 ? 0 : Math.max(0, entropy(mean, variance, noise) - expected);
  }

  /** The vote of an infinite committee is known. */
  @Override
  public double[] disagreements(List<Fields> fields, long seed) {
    Fields field = fields.get(0);
    return Vectors.of(
        field.count(),
        row -> {
          double mean = field.means()[row];
          double deviation = Math.sqrt(field.variances()[row]);
          DoubleUnaryOperator below = cut -> Normal.cdf((cut - mean) / deviation);
          double[] votes =
              Vectors.of(
                  scale.size(), k -> below.applyAsDouble(high(k)) - below.applyAsDouble(low(k)));
          return deviation == 0 ? 0 : 1 - Vectors.dot(votes, votes);
        });
  }

  @Override
  public double doubt(List<Fields> fields, int row) {
    return scale.size() == 0 ? 1 : Math.exp(-Math.abs(logOdds(score(fields, row, 0))));
  }
}
