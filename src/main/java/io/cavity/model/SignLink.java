package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Signs;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/** Classes without an order: two are the sides of one field, and more have one field each. */
record SignLink(Likelihood likelihood, int classes) implements ClassLink {
  @Override
  public List<Outcome> outcomes(int k) {
    return IntStream.range(classes - Signs.fieldsFor(classes), classes)
        .mapToObj(own -> own == k ? Outcome.ABOVE : Outcome.BELOW)
        .toList();
  }

  @Override
  public double score(List<Fields> fields, int row, int k) {
    return fields.size() == 1
        ? fields.get(0).logZ(row, Signs.term(likelihood, sign(k)))
        : logit(fields.get(k), row);
  }

  private double logit(Fields field, int row) {
    return field.logZ(row, Signs.term(likelihood, 1)) - field.logZ(row, Signs.term(likelihood, -1));
  }

  private static Fields own(List<Fields> fields, int k) {
    return fields.get(fields.size() == 1 ? 0 : k);
  }

  @Override
  public double margin(List<Fields> fields, int row, int k) {
    Fields own = own(fields, k);
    return sign(k) * likelihood.margin(own.means()[row], own.variances()[row]);
  }

  @Override
  public int sign(int k) {
    return classes == 2 && k == 0 ? -1 : 1;
  }

  @Override
  public Interval interval(List<Fields> fields, int row, int k, double logOdds, double level) {
    double mean = sign(k) * own(fields, k).means()[row];
    double deviation = Math.sqrt(own(fields, k).variances()[row]);
    double shift = logOdds - logOdds(mean, deviation * deviation);
    return Interval.of(z -> logOdds(mean + z * deviation, 0) + shift, logOdds, level);
  }

  private double logOdds(double mean, double variance) {
    return Vectors.clamp(
        likelihood.logProbability(1, mean, variance)
            - likelihood.logProbability(-1, mean, variance),
        -1e12,
        1e12);
  }

  @Override
  public double slope(List<Fields> fields, int row, int k) {
    double mean = own(fields, k).means()[row];
    double variance = own(fields, k).variances()[row];
    return likelihood.tilt(1, mean, variance).force() - likelihood.tilt(-1, mean, variance).force();
  }

  @Override
  public double entropy(double mean, double variance) {
    return Information.entropy(likelihood, mean, variance);
  }

  @Override
  public double information(List<Fields> fields, int row) {
    return Vectors.sum(
        fields.size(),
        k ->
            Information.bits(
                likelihood, fields.get(k).means()[row], fields.get(k).variances()[row]));
  }

  @Override
  public double[] disagreements(List<Fields> fields, long seed) {
    return new PosteriorVote(fields, seed).disagreements();
  }

  @Override
  public double doubt(List<Fields> fields, int row) {
    return Math.exp(-Math.abs(logit(fields.get(0), row)));
  }
}
