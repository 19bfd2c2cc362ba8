package io.cavity.theory.setting;

import io.cavity.Require;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;

/**
 * A latent c ~ N(0, I) of one or two numbers, whose label is a rule of teacher · c.
 *
 * @param teacher not all zero
 */
public record GaussianLatent(double[] teacher, Rule rule) {
  /**
   * Nodes on each side of the teacher's boundary, how far they reach, and nodes along the boundary.
   */
  private static final int ACROSS = 14;

  private static final double REACH = 6.5;
  private static final int ALONG = 7;

  /** From teacher · c to the label. */
  public enum Rule {
    SIGN,
    LINEAR,
    TANH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public GaussianLatent {
    Require.between("The length of the teacher", 1, 2, teacher.length);
    Require.positive("The teacher's largest number in size", Vectors.maxAbs(teacher));
  }

  /** One example. */
  public Cluster draw(RandomGenerator random) {
    return at(Vectors.of(teacher.length, i -> random.nextGaussian()), 1);
  }

  /** The law as the nodes of a quadrature, none of which lies where a sign jumps. */
  List<Cluster> nodes() {
    double[] unit = Vectors.times(1 / Math.sqrt(Vectors.dot(teacher, teacher)), teacher);
    List<Quadrature.Node> across = new Quadrature(ACROSS).split(-REACH, 0, REACH, 1);
    double total =
        across.stream().mapToDouble(node -> node.weight() * Normal.density(node.at())).sum();
    GaussIntegrator along = new GaussIntegratorFactory().hermite(teacher.length == 1 ? 1 : ALONG);
    double[] sideways = teacher.length == 1 ? new double[1] : new double[] {-unit[1], unit[0]};
    return across.stream()
        .flatMap(
            node ->
                IntStream.range(0, along.getNumberOfPoints())
                    .mapToObj(
                        j ->
                            at(
                                Vectors.plus(
                                    Vectors.times(node.at(), unit),
                                    Math.sqrt(2) * along.getPoint(j),
                                    sideways),
                                node.weight()
                                    * Normal.density(node.at())
                                    / total
                                    * along.getWeight(j)
                                    / Math.sqrt(Math.PI))))
        .toList();
  }

  private Cluster at(double[] latent, double probability) {
    double field = Vectors.dot(teacher, latent);
    return new Cluster(
        latent,
        switch (rule) {
          case SIGN -> field > 0 ? 1 : -1;
          case LINEAR -> field;
          case TANH -> Math.tanh(field);
        },
        probability);
  }
}
