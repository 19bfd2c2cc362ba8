package io.cavity.kernel;

import io.cavity.io.JsonText;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis.Warp;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A kernel formula with its numbers. For one term, K = s·k(u, u′) + b, where u is the term's
 * transform of a row. Unlike a Gram matrix's, its rounding does not depend on the other rows.
 *
 * @param bias b, the variance of a constant added to the field
 */
public record Covariance(KernelFormula formula, List<Term> terms, double bias)
    implements Serializable {

  /** One kernel of the formula at its values, of which the variance s is the last. */
  public record Term(CovarianceFunction function, double variance, Values values) {
    public static Term of(Kernel kernel, Values values) {
      CovarianceFunction function = ScaledKernel.of(kernel).at(values);
      return new Term(
          function, function.hasOwnVariance() ? 1 : values.get(Parameter.VARIANCE), values);
    }

    /** How many values the function itself has slopes in. */
    public int ownValues() {
      return values.count() - (function.hasOwnVariance() ? 0 : 1);
    }
  }

  /** A row as each term sees it. */
  public record Point(double[][] byTerm) {}

  /** What a term declares: the kernel's own parameters, then its variance. */
  public static List<Parameter> parametersOf(Kernel kernel, Scales scales) {
    CovarianceFunction function = ScaledKernel.of(kernel);
    List<Parameter> all = new ArrayList<>(function.parameters(scales));
    if (!function.hasOwnVariance()) {
      all.add(scales.variance(Parameter.VARIANCE, 4));
    }
    return all;
  }

  /** Only one direction of each field speaks to the bias. */
  public static Parameter bias(Scales scales) {
    double noise = scales.noise();
    Parameter bias =
        Parameter.of("bias", Warp.POSITIVE.between(1e-6 * noise, noise, 1e4 * noise), 2);
    return bias.untunedAt(0).curving(0.25 + 0.4 * scales.fields());
  }

  public static Covariance of(KernelFormula formula, List<Values> byTerm, double bias) {
    List<Kernel> kernels = formula.kernels();
    IntFunction<Term> term = t -> Term.of(kernels.get(t), byTerm.get(t));
    return new Covariance(
        formula, IntStream.range(0, kernels.size()).mapToObj(term).toList(), bias);
  }

  /** One plain kernel, with one length scale. */
  public static Covariance of(Kernel kernel, double lengthScale, double variance, double bias) {
    Map<String, double[]> values =
        Map.of(
            Parameter.LENGTH_SCALE,
            new double[] {lengthScale},
            Parameter.VARIANCE,
            new double[] {variance});
    return of(KernelFormula.of(kernel), List.of(new Values(values, Columns.NONE)), bias);
  }

  /** One term by itself, with variance 1 and no bias. */
  public Covariance alone(int term) {
    Term unit = new Term(terms.get(term).function, 1, terms.get(term).values);
    return new Covariance(KernelFormula.of(formula.kernels().get(term)), List.of(unit), 0);
  }

  /** The columns of its rows, if it knows them. */
  public Columns columns() {
    return terms.get(0).values.columns();
  }

  /** The part of a row that a term reads. Tokens are for the text's alone. */
  double[] readBy(int term, double[] row) {
    return formula.hasText() && term < terms.size() - 1
        ? Arrays.copyOf(row, columns().width())
        : row;
  }

  public Point point(double[] row) {
    return new Point(
        Vectors.rows(terms.size(), t -> terms.get(t).function.transform(readBy(t, row))));
  }

  /** The covariance of the fields at two rows. */
  public double between(Point x, Point other) {
    double sum = bias;
    for (int[] product : formula.products()) {
      double value = 1;
      for (int t : product) {
        value *= terms.get(t).variance * terms.get(t).function.value(x.byTerm[t], other.byTerm[t]);
      }
      sum += value;
    }
    return sum;
  }

  /** Its kernel, if that has a forest and is the only one but for text. */
  Optional<ForestTerm> forestTerm() {
    return terms.size() == (formula.hasText() ? 2 : 1)
            && terms.get(0).function instanceof ForestTerm forest
        ? Optional.of(forest)
        : Optional.empty();
  }

  /** Of the mean that has these rows and weights. Empty without a {@link #forestTerm}. */
  public Optional<Anatomy> anatomy(double[][] rows, List<double[]> weights) {
    ForestTerm forest = forestTerm().orElse(null);
    if (rows.length == 0 || forest == null) {
      return Optional.empty();
    }
    Anatomy plain = forest.anatomy(Vectors.rows(rows.length, i -> readBy(0, rows[i])), weights);
    return Optional.of(
        formula.hasText() ? plain.with((TextTerm) terms.get(1).function, rows, weights) : plain);
  }

  /** The prior variance of the field at each row. */
  public double[] variances(double[][] rows) {
    return Stream.of(rows).map(this::point).mapToDouble(x -> between(x, x)).toArray();
  }

  private Object writeReplace() {
    return new Shipped(
        JsonText.of(formula.toJson()), terms.stream().map(Term::values).toList(), bias);
  }

  /** On its way to another process. Kernels go by name and state, as they do in model files. */
  private record Shipped(String formula, List<Values> byTerm, double bias) implements Serializable {
    private Object readResolve() {
      return Covariance.of(KernelFormula.fromJson(JsonText.read(formula)), byTerm, bias);
    }
  }
}
