package io.cavity.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.LocalShards;
import io.cavity.inference.Method;
import io.cavity.inference.Problem;
import io.cavity.inference.Solver;
import io.cavity.inference.SparseProblem;
import io.cavity.inference.Tunable;
import io.cavity.kernel.KernelFormula;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import io.cavity.tuning.Hyperparameter.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The gradient that the search follows, against central differences of the value it minimises. */
class GradientTest {
  private static final Columns COLUMNS =
      new Columns(List.of("a", "pair", "b"), new int[] {1, 2, 1});

  record Case(
      Method method, String kernel, boolean ard, Map<Kind, Double> given, Backend backend) {}

  static List<Case> cases() {
    Map<Kind, Double> probit = Map.of(Kind.NOISE, 1.0, Kind.FLIP, 0.0);
    List<Case> cases = new ArrayList<>();
    for (Method method : List.of(Method.TAP, Method.NAIVE, Method.ENSEMBLE, Method.SPARSE)) {
      for (String kernel : List.of("rbf", "perceptron", "(committee+perceptron)*matern52")) {
        cases.add(new Case(method, kernel, false, probit, Backend.OPENBLAS));
        cases.add(new Case(method, kernel, true, Map.of(), Backend.OPENBLAS)); // noise and flip too
      }
      cases.add(new Case(method, "rbf", true, Map.of(), Backend.EJML));
    }
    cases.add(
        new Case(
            Method.TAP,
            "matern32",
            true,
            Map.of(Kind.NOISE, 0.0, Kind.FLIP, 0.0),
            Backend.OPENBLAS));
    for (String kernel :
        List.of("sign-committee", "matern32", "polynomial", "laplace", "arc-cosine", "manhattan")) {
      cases.add(new Case(Method.TAP, kernel, true, probit, Backend.OPENBLAS));
      cases.add(new Case(Method.TAP, kernel, false, probit, Backend.OPENBLAS));
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithFiniteDifferences(Case c) {
    double[][] rows = Samples.gaussianRows(70, 4, 11);
    rows[1] = rows[0];
    rows[2] = new double[4];
    double[] labels = Samples.signs(Samples.labels(rows, 0.08, 12));
    labels[1] = labels[0];
    Algebra algebra = Algebra.of(c.backend, 1);
    Solver solver = new Solver(c.method, 1e-10, 200);
    int[] classes =
        IntStream.range(0, 70).map(i -> labels[i] > 0 ? 1 : rows[i][1] > 0 ? 2 : 0).toArray();
    Tunable problem =
        c.method == Method.SPARSE
            ? new SparseProblem(
                solver,
                new LocalShards(algebra, rows, classes),
                Samples.gaussianRows(12, 4, 14),
                List.of(1, 2))
            : new Problem(algebra, solver, rows, List.of(labels), 1);
    Request request =
        new Request(KernelFormula.parse(c.kernel), c.given, c.ard, Criterion.EVIDENCE);
    SearchSpace space = new SearchSpace(request, COLUMNS, rows);
    Cost cost = new FreeEnergy(problem, space, true, () -> {});
    double[] x =
        Vectors.plus(space.start(1), 0.3, Samples.gaussianRows(1, space.free().size(), 13)[0]);

    double[] gradient = cost.at(x).orElseThrow().gradient().get();
    double h = 1e-4;
    double[] differences =
        Vectors.of(
            x.length,
            i -> {
              double[] unit = Vectors.of(x.length, j -> j == i ? 1 : 0);
              double ahead = cost.at(Vectors.plus(x, h, unit)).orElseThrow().value();
              return (ahead - cost.at(Vectors.plus(x, -h, unit)).orElseThrow().value()) / (2 * h);
            });
    assertThat(gradient).containsExactly(differences, within(2e-6));
  }
}
