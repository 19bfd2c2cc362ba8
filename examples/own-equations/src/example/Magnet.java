package example;

import io.cavity.theory.replica.Equations;
import io.cavity.theory.replica.SaddlePoint;
import io.cavity.theory.replica.SaddleSolver;
import java.util.List;

/**
 * The Curie–Weiss magnet in a field h, with alpha as the inverse temperature: m = tanh(α(m + h)).
 * When it is cold and the field is weak, both signs of m are stable. The solver keeps the one along
 * the field, whose free energy is lower.
 */
public record Magnet(double field) implements Equations {
  @Override
  public List<String> names() {
    return List.of("m");
  }

  @Override
  public List<double[]> starts(double alpha) {
    return List.of(new double[] {-1}, new double[] {1});
  }

  @Override
  public double[] step(double alpha, double[] x) {
    return new double[] {Math.tanh(alpha * (x[0] + field))};
  }

  @Override
  public double freeEnergy(double alpha, double[] x) {
    return x[0] * x[0] / 2 - Math.log(2 * Math.cosh(alpha * (x[0] + field))) / alpha;
  }

  public static void main(String[] args) {
    double[] alphas = {0.5, 1, 1.5, 2};
    for (SaddlePoint point : SaddleSolver.defaults().solve(new Magnet(0.01), alphas)) {
      System.out.printf("alpha %.1f: m = %.6f%n", point.alpha(), point.get("m"));
    }
  }
}
