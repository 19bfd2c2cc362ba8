package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.inference.Pass;
import io.cavity.inference.Shards;
import io.cavity.inference.SparseSolution;
import io.cavity.linalg.Algebra;
import java.util.Arrays;
import java.util.List;

/** The totals that a model needs of rows that are not in this process. */
final class RemoteScores {
  private RemoteScores() {}

  /** How many rows each class has. */
  record Counts(int classes) implements Pass {
    @Override
    public Sum open(Algebra algebra) {
      double[] counts = new double[classes];
      return new Sum() {
        @Override
        public void add(double[][] rows, int[] labels) {
          Arrays.stream(labels).forEach(label -> counts[label]++);
        }

        @Override
        public double[] total() {
          return counts.clone();
        }

        @Override
        public void close() {}
      };
    }
  }

  /** With more than two classes, this takes a pass for each step of the search. */
  static Link calibrated(Link link, double[] counts, Shards shards, SparseSolution solution) {
    return counts.length <= 2
        ? link
        : link.with(
            Calibration.minimising(
                c ->
                    shards.sum(
                        solution.scoring(
                            (leftOut, labels) ->
                                Calibration.loss(c, link.logits(leftOut), labels))),
                Arrays.stream(counts).sum()));
  }

  static Assessment assessment(
      List<String> classes, Link link, double[] counts, Shards shards, SparseSolution solution) {
    double[] totals =
        shards.sum(solution.scoring((leftOut, labels) -> hitsAndLoss(link, leftOut, labels)));
    return new Assessment(classes, Tally.of(classes, counts, totals, totals[classes.size()]));
  }

  /** The right predictions of each class, then the loss. */
  private static double[] hitsAndLoss(Link link, List<Fields> leftOut, int[] labels) {
    double[] totals = new double[link.shares().length + 1];
    for (int row = 0; row < labels.length; row++) {
      double[] logProbabilities = link.logProbabilities(leftOut, row);
      totals[labels[row]] += link.choose(logProbabilities, leftOut, row) == labels[row] ? 1 : 0;
      totals[totals.length - 1] -= logProbabilities[labels[row]];
    }
    return totals;
  }
}
