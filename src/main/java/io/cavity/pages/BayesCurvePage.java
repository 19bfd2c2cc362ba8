package io.cavity.pages;

import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.networks.Outcome;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One curve of {@code theory curve}. {@link BayesCurves} shows several together.
 *
 * @param machine such as perceptron or tree-3
 * @param algorithm such as batch or pool-10
 */
public record BayesCurvePage(
    String machine, String algorithm, double flip, Optional<Simulation> simulation) {
  /** With one outcome for each α of the table, in the same order. */
  public record Simulation(TeacherStudent experiment, int runs, List<Outcome> outcomes) {
    Map<Double, Outcome> byAlpha() {
      return outcomes.stream()
          .collect(Collectors.toMap(Outcome::alpha, o -> o, (o, same) -> o, TreeMap::new));
    }

    String learner() {
      return experiment.training() == Training.TAP
          ? "TAP"
          : experiment.training().name().toLowerCase(Locale.ROOT);
    }
  }

  /** Of a perceptron or a tree. The curve is also asked for the chart's finer grid. */
  public TheoryResult of(Function<double[], List<CurvePoint>> curve, double[] alphas) {
    return new BayesCurves(alphas, false).add(this, curve).result();
  }

  /** Of a fully connected machine. */
  public TheoryResult of(Committee committee, double[] alphas) {
    return new BayesCurves(alphas, false).add(this, committee).result();
  }
}
