package io.cavity.kernel;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** A covariance on its way to another process. Kernels go by name, as they do in model files. */
record ShippedCovariance(
    String formula, int[] degrees, double[][] lengthScales, double[] variances, double bias)
    implements Serializable {
  static ShippedCovariance of(Covariance covariance) {
    List<Covariance.Term> terms = covariance.terms();
    return new ShippedCovariance(
        covariance.formula().toString(),
        covariance.formula().kernels().stream()
            .flatMapToInt(k -> Kernels.degree(k).stream())
            .toArray(),
        terms.stream().map(Covariance.Term::lengthScales).toArray(double[][]::new),
        terms.stream().mapToDouble(Covariance.Term::variance).toArray(),
        covariance.bias());
  }

  private Object readResolve() {
    PrimitiveIterator.OfInt next = Arrays.stream(degrees).iterator();
    return new Covariance(
        KernelFormula.parse(
            formula,
            name ->
                Kernels.degree(Kernels.named(name)).isPresent()
                    ? Kernels.polynomial(next.nextInt())
                    : Kernels.named(name)),
        IntStream.range(0, variances.length)
            .mapToObj(t -> new Covariance.Term(lengthScales[t], variances[t]))
            .toList(),
        bias);
  }
}
