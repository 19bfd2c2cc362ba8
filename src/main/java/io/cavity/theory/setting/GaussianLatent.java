package io.cavity.theory.setting;

import io.cavity.Require;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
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
    List<Cluster> nodes = new ArrayList<>();
    for (Quadrature.Node node : across) {
      double[] centre = Vectors.times(node.at(), unit);
      double share = node.weight() * Normal.density(node.at()) / total;
      for (int j = 0; j < along.getNumberOfPoints(); j++) {
        double[] latent = Vectors.plus(centre, Math.sqrt(2) * along.getPoint(j), sideways);
        nodes.add(at(latent, share * along.getWeight(j) / Math.sqrt(Math.PI)));
      }
    }
    return nodes;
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
