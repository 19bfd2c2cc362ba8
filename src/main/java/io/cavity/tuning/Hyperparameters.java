package io.cavity.tuning;

import io.cavity.InputException;
import io.cavity.inference.Likelihood;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.KernelFormula;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.ArrayList;
import java.util.List;

/**
 * A kernel and all the numbers of a model.
 *
 * @param all for each term its length scales and variance; then bias, noise and flip
 */
public record Hyperparameters(KernelFormula kernel, List<Hyperparameter> all) {
  public Hyperparameters {
    all = List.copyOf(all);
  }

  /** The length scale of a model that has just one. */
  public double lengthScale() {
    return only(Kind.LENGTH_SCALE);
  }

  /** The variance of a kernel with one term. */
  public double variance() {
    return only(Kind.VARIANCE);
  }

  public double bias() {
    return only(Kind.BIAS);
  }

  public double noise() {
    return only(Kind.NOISE);
  }

  public double flip() {
    return only(Kind.FLIP);
  }

  /** Those of one kind in one term, such as the length scales of all columns. */
  public List<Hyperparameter> of(Kind kind, int term) {
    return all.stream().filter(h -> h.kind() == kind && h.term() == term).toList();
  }

  /** Words for one of them, such as "length scale of age (term 2, rbf)". */
  public String nameOf(Hyperparameter h) {
    String name =
        h.kind().toString().replace('_', ' ') + h.column().map(c -> " of " + c).orElse("");
    return kernel.kernels().size() > 1 && h.kind().belongsToTerm()
        ? "%s (term %s, %s)".formatted(name, h.term() + 1, kernel.kernels().get(h.term()).name())
        : name;
  }

  /** The same, with every length scale multiplied by a factor. */
  public Hyperparameters stretched(double factor) {
    return new Hyperparameters(
        kernel,
        all.stream()
            .map(h -> h.kind() == Kind.LENGTH_SCALE ? h.at(factor * h.value(), Status.FIXED) : h)
            .toList());
  }

  /** Internal: the same values, all fixed, for a table with these columns. */
  public Hyperparameters heldOn(Columns columns) {
    List<Hyperparameter> held = new ArrayList<>();
    for (Hyperparameter h : all) {
      if (h.column().map(columns.names()::contains).orElse(true)) {
        held.add(h.at(h.value(), Status.FIXED));
      }
    }
    Hyperparameters result = new Hyperparameters(kernel, held);
    List<String> named =
        result.of(Kind.LENGTH_SCALE, 0).stream().flatMap(h -> h.column().stream()).toList();
    if (of(Kind.LENGTH_SCALE, 0).get(0).column().isPresent() && !named.equals(columns.names())) {
      throw new InputException(
          "The held length scales are for other columns than this table's: "
              + String.join(", ", columns.names())
              + ".");
    }
    return result;
  }

  /** Internal. */
  public Likelihood likelihood() {
    return new Likelihood(noise(), flip());
  }

  /** Internal. */
  public Covariance covariance(Columns columns) {
    List<Covariance.Term> terms = new ArrayList<>();
    for (int t = 0; t < kernel.kernels().size(); t++) {
      double[] scales =
          of(Kind.LENGTH_SCALE, t).stream().mapToDouble(Hyperparameter::value).toArray();
      if (scales.length != 1 && scales.length != columns.widths().length) {
        throw new IllegalArgumentException(
            "Expected 1 or %s length scales, found %s"
                .formatted(columns.widths().length, scales.length));
      }
      double variance = of(Kind.VARIANCE, t).get(0).value();
      terms.add(
          new Covariance.Term(scales.length == 1 ? scales : columns.spread(scales), variance));
    }
    return new Covariance(kernel, terms, bias());
  }

  private double only(Kind kind) {
    List<Hyperparameter> found = all.stream().filter(h -> h.kind() == kind).toList();
    if (found.size() != 1) {
      throw new IllegalStateException(
          "This model has %s values of %s; use of(kind, term)".formatted(found.size(), kind));
    }
    return found.get(0).value();
  }
}
