package io.cavity.inference;

import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fixed point of {@link Sparse} TAP. Any training row's site and leave-one-out field follow
 * from it.
 */
public final class SparseSolution {
  /** A sum over rows, of their leave-one-out fields and labels. */
  public interface Score extends Serializable {
    double[] of(List<Fields> leftOut, int[] labels);
  }

  final Sparse problem;
  final List<Gaussian> weights;
  final List<Whitened> whitened;
  private final List<Double> logEvidences;
  private final List<double[]> errors;

  SparseSolution(Sparse problem, List<Ascent> ascents) {
    this.problem = problem;
    weights = ascents.stream().map(Ascent::trial).toList();
    whitened =
        IntStream.range(0, weights.size())
            .mapToObj(k -> problem.whitened(k, weights.get(k)))
            .toList();
    logEvidences = ascents.stream().map(Ascent::objective).toList();
    errors = ascents.stream().map(Ascent::errors).toList();
  }

  public Sparse.Start start() {
    return new Sparse.Start(weights.stream().map(Gaussian::natural).toList());
  }

  /** The error at each sweep, for the field that needed most. */
  public double[] convergence() {
    return Collections.max(errors, Comparator.comparingInt(steps -> steps.length));
  }

  public BasisPosterior posterior() {
    Algebra algebra = problem.algebra();
    Basis basis = problem.basis();
    return new BasisPosterior(
        algebra,
        basis.covariance(),
        problem.likelihood(),
        basis.rows(),
        basis.root(),
        algebra
            .workers()
            .map(weights.size(), k -> weights.get(k).weights(algebra, logEvidences.get(k))));
  }

  /** Each field at each of these training rows, had that row been left out. */
  public List<Fields> leaveOneOut(LocalShards rows) {
    List<Fields> fields = blank(weights.size(), rows.count());
    rows.visit(this::sites, (visit, first) -> writeLeftOut(visit, fields, first));
    return fields;
  }

  /** The same fields, scored wherever the rows are. */
  public Pass scoring(Score score) {
    return new Scoring(problem.basis(), problem.likelihood(), whitened, score);
  }

  /** The solution for each field, in the form that dense methods give. */
  List<Solution> onRows(LocalShards rows) {
    List<Solution> solutions = new ArrayList<>();
    int n = rows.count();
    for (int k = 0; k < weights.size(); k++) {
      double[] forces = new double[n];
      solutions.add(
          new Solution(
              forces,
              new double[n],
              new double[n],
              forces,
              new double[n],
              logEvidences.get(k),
              errors.get(k)));
    }
    rows.visit(
        this::sites,
        (visit, first) -> {
          Solution solution = solutions.get(visit.field());
          for (int j = 0, i = first; j < visit.rows().length; j++, i++) {
            SparseSites.Row row = visit.rows()[j];
            solution.forces()[i] = row.force();
            solution.precisions()[i] =
                row.site().stiffness() / (1 - row.leftOutVariance() * row.site().stiffness());
            solution.means()[i] = row.mean() + row.residual() * row.force();
            Objects.requireNonNull(solution.cavityVariances())[i] = row.leftOutVariance();
          }
        });
    return solutions;
  }

  SparseSites sites() {
    return new SparseSites(problem.algebra(), problem.basis(), problem.likelihood(), whitened);
  }

  private static List<Fields> blank(int fields, int rows) {
    return Stream.generate(() -> new Fields(new double[rows], new double[rows]))
        .limit(fields)
        .toList();
  }

  private static void writeLeftOut(SparseSites.Visit visit, List<Fields> into, int first) {
    for (int j = 0; j < visit.rows().length; j++) {
      into.get(visit.field()).means()[first + j] = visit.rows()[j].leftOutMean();
      into.get(visit.field()).variances()[first + j] = visit.rows()[j].leftOutVariance();
    }
  }

  private record Scoring(Basis basis, Likelihood likelihood, List<Whitened> fields, Score score)
      implements Pass {
    @Override
    public Sum open(Algebra algebra) {
      SparseSites sites = new SparseSites(algebra, basis, likelihood, fields);
      double[] total = score.of(blank(fields.size(), 0), new int[0]);
      return new Sum() {
        @Override
        public void add(double[][] rows, int[] labels) {
          List<Fields> leftOut = blank(fields.size(), rows.length);
          sites.visit(rows, labels, visit -> writeLeftOut(visit, leftOut, visit.first()));
          Vectors.add(total, 1, score.of(leftOut, labels), 0, total.length);
        }

        @Override
        public double[] total() {
          return total.clone();
        }

        @Override
        public void close() {
          sites.close();
        }
      };
    }
  }
}
