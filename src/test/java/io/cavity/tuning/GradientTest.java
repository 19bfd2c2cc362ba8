package io.cavity.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.inference.Footprint;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.dense.DenseInference;
import io.cavity.inference.dense.Solver;
import io.cavity.inference.dense.Solvers;
import io.cavity.inference.sparse.SparseInference;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.likelihood.Signs;
import io.cavity.likelihood.quantity.GradeCuts;
import io.cavity.likelihood.quantity.Link;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The gradient that the search follows, against central differences of the value it minimises. */
class GradientTest {
  private static final Columns COLUMNS =
      new Columns(List.of("a", "pair", "b"), new int[] {1, 2, 1});

  record Case(
      Method method,
      String kernel,
      String link,
      boolean ard,
      Map<String, OptionalDouble> given,
      Backend backend) {
    Case(
        Method method,
        String kernel,
        boolean ard,
        Map<String, OptionalDouble> given,
        Backend backend) {
      this(method, kernel, "probit", ard, given, backend);
    }
  }

  static List<Case> cases() {
    Map<String, OptionalDouble> probit = Map.of();
    Map<String, OptionalDouble> noiseAndFlip =
        Map.of("noise", OptionalDouble.empty(), "flip", OptionalDouble.empty());
    List<Case> cases = new ArrayList<>();
    for (Method method : List.of(Method.TAP, Method.NAIVE, Method.ENSEMBLE, Method.SPARSE)) {
      for (String kernel : List.of("rbf", "perceptron", "(committee+perceptron)*matern52")) {
        cases.add(new Case(method, kernel, false, probit, Backend.OPENBLAS));
        cases.add(new Case(method, kernel, true, noiseAndFlip, Backend.OPENBLAS));
      }
      cases.add(new Case(method, "rbf", true, noiseAndFlip, Backend.EJML));
      cases.add(
          new Case(method, "soft-quadratic*rbf", "lopsided", true, Map.of(), Backend.OPENBLAS));
      cases.add(new Case(method, "rbf", "logistic", false, Map.of(), Backend.OPENBLAS));
      cases.add(
          new Case(
              method,
              method == Method.NAIVE ? "forest*rbf" : "auto",
              false,
              probit,
              Backend.OPENBLAS));
    }
    for (String link : List.of("probit", "logit")) {
      for (String kernel : List.of("rbf", "perceptron", "auto")) {
        cases.add(new Case(Method.LAPLACE, kernel, link, false, probit, Backend.OPENBLAS));
      }
      cases.add(
          new Case(
              Method.LAPLACE,
              "rbf",
              link,
              true,
              Map.of("noise", OptionalDouble.empty(), "flip", OptionalDouble.of(0.02)),
              Backend.OPENBLAS));
    }
    cases.add(new Case(Method.TAP, "rbf", "logit", true, noiseAndFlip, Backend.OPENBLAS));
    cases.add(
        new Case(
            Method.TAP, "matern32", true, Map.of("noise", OptionalDouble.of(0)), Backend.OPENBLAS));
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
    check(c, new int[0]);
  }

  @ParameterizedTest
  @CsvSource({
    "TAP, probit, auto",
    "TAP, logit, rbf",
    "NAIVE, probit, rbf",
    "ENSEMBLE, probit, rbf",
    "LAPLACE, logit, rbf"
  })
  void andSoItDoesWhereGroupsShareNoise(Method method, String link, String kernel) {
    Map<String, OptionalDouble> given =
        method == Method.LAPLACE
            ? Map.of()
            : Map.of("noise", OptionalDouble.empty(), "flip", OptionalDouble.empty());
    check(
        new Case(method, kernel, link, false, given, Backend.OPENBLAS),
        IntStream.range(0, 70).map(i -> i % 19).toArray());
  }

  private static void check(Case c, int[] groups) {
    double[][] rows = Samples.gaussianRows(70, 4, 11);
    rows[1] = rows[0];
    rows[2] = new double[4];
    double[] labels = Samples.signs(Samples.labels(rows, 0.08, 12));
    labels[1] = labels[0];
    Algebra algebra = Algebra.of(c.backend, 1);

    int[] classes =
        IntStream.range(0, 70).map(i -> labels[i] > 0 ? 1 : rows[i][1] > 0 ? 2 : 0).toArray();
    Inference inference =
        c.method == Method.SPARSE
            ? sparse(algebra, new Observations(rows, classes, Signs.table(3)))
            : new DenseInference(
                new Footprint(algebra, 70, false),
                Solvers.of(c.method, 1e-10, 200),
                new Observations(
                    rows,
                    Arrays.stream(classes).map(k -> k % 2).toArray(),
                    Signs.table(2),
                    Vectors.of(70, i -> 1),
                    groups),
                List.of(),
                Progress.NONE);
    Request request =
        new Request(
            KernelFormula.parse(c.kernel).fittedTo(rows, COLUMNS),
            new Signs(Signs.linkNamed(c.link)),
            c.given,
            List.of(),
            c.ard,
            groups.length > 0,
            Criterion.EVIDENCE,
            COLUMNS,
            Optional.empty(),
            algebra);
    compare(request, inference, c.method == Method.SPARSE ? 5e-12 : 1e-10);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "0, 13"})
  void andSoItDoesForANumberWithAFloor(double step, int groups) {
    double[][] rows = Samples.gaussianRows(40, 4, 11);
    List<Outcome> labels =
        Stream.of(rows)
            .map(x -> Math.max(1, 2 * Math.exp(x[0] / 2) + Math.sin(9 * x[1])))
            .map(y -> Outcome.at(step == 0 ? y : Math.rint(y)))
            .toList();
    Observations data =
        new Observations(
            rows,
            IntStream.range(0, 40).toArray(),
            new OutcomeTable(
                new Outcome[][] {labels.toArray(Outcome[]::new)},
                IntStream.range(0, 40).map(i -> i % 3).toArray()),
            Vectors.of(40, i -> 1),
            IntStream.range(0, groups == 0 ? 0 : 40).map(i -> i % groups).toArray());
    Algebra algebra = Algebra.of(Backend.OPENBLAS, 1);
    Request request =
        new Request(
            KernelFormula.parse("rbf"),
            Link.INTERVAL.blank(true, false).fittedTo(labels),
            Map.of(),
            List.of(),
            false,
            groups > 0,
            Criterion.EVIDENCE,
            COLUMNS,
            Optional.empty(),
            algebra);
    Solver solver = Solvers.of(Method.TAP, 1e-10, 200);
    compare(
        request,
        new DenseInference(
            new Footprint(algebra, 40, false), solver, data, List.of(), Progress.NONE),
        1e-10);
  }

  @ParameterizedTest
  @CsvSource({"TAP, 0", "TAP, 13", "NAIVE, 0", "SPARSE, 0"})
  void andSoItDoesForTheCutsBetweenGrades(Method method, int groups) {
    double[][] rows = Samples.gaussianRows(40, 4, 11);
    double[] ends = {Double.NEGATIVE_INFINITY, 0.5, 1.5, 2.5, Double.POSITIVE_INFINITY};
    Outcome[] grades =
        IntStream.range(0, 4)
            .mapToObj(k -> new Outcome(ends[k], ends[k + 1], 1))
            .toArray(Outcome[]::new);
    Observations data =
        new Observations(
            rows,
            Stream.of(rows)
                .mapToInt(x -> (int) Vectors.clamp(2 + x[0] + Math.sin(9 * x[1]), 0, 3))
                .toArray(),
            new OutcomeTable(new Outcome[][] {grades}, new int[] {0, 1, 2, 3}),
            Vectors.of(40, i -> 1),
            IntStream.range(0, groups == 0 ? 0 : 40).map(i -> i % groups).toArray());
    Algebra algebra = Algebra.of(Backend.OPENBLAS, 1);
    Request request =
        new Request(
            KernelFormula.parse("rbf"),
            GradeCuts.usual(Arrays.copyOfRange(ends, 1, 4), false).fittedTo(data.outcomes(0)),
            Map.of(),
            List.of(),
            false,
            groups > 0,
            Criterion.EVIDENCE,
            COLUMNS,
            Optional.empty(),
            algebra);
    compare(
        request,
        method == Method.SPARSE
            ? sparse(algebra, data)
            : new DenseInference(
                new Footprint(algebra, 40, false),
                Solvers.of(method, 1e-10, 200),
                data,
                List.of(),
                Progress.NONE),
        1e-10);
  }

  private static void compare(Request request, Inference inference, double tolerance) {
    SearchSpace space = new SearchSpace(request, inference.observations());
    Cost cost = new FreeEnergy(inference, tolerance, space, true, () -> {});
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

  private static Inference sparse(Algebra algebra, Observations data) {
    SparseInference.Choice basis =
        new SparseInference.Choice(
            Optional.empty(), Optional.of(Samples.gaussianRows(12, 4, 14)), false, 0);
    return new SparseInference(
        algebra,
        new SolverLimits(Method.SPARSE, 1e-10, 200),
        basis,
        data,
        Optional.empty(),
        Progress.NONE);
  }
}
