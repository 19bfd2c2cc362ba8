package io.cavity.fit;

import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.kernel.TextTerm;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.table.cell.NameIndex;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.TuningRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Finds the texts that say nothing about the label, so that a model does not keep them. A variance
 * near 0 would not show this, since texts that are all unalike act as noise. So each text is
 * shuffled among the rows, and it is idle if the evidence at the tuned values hardly falls.
 */
final class IdleTexts {
  /**
   * In nats. The values were tuned on the text as it is, so even random words can lose nearly this
   * much.
   */
  private static final double LEAST_FALL = 8;

  /** Fewer rows could not show that a text matters, and more may be on their way. */
  private static final int LEAST_ROWS = 30;

  private static final int SHUFFLES = 2;

  private IdleTexts() {}

  /**
   * Those that the user has not named, unless the table has no other input. All stay if a text's
   * parameter is asked for, as it is when a model with text is tuned again.
   */
  static List<String> inDoubt(Plan plan, Columns columns, int rows) {
    if (TextTerm.NAMES.stream().anyMatch(plan.get(Keys.GIVEN)::containsKey)) {
      return List.of();
    }
    NameIndex given = new NameIndex(plan.schema().textColumns());
    return columns.texts().stream()
        .filter(name -> given.find(name) < 0 && columns.names().size() > 1 && rows >= LEAST_ROWS)
        .toList();
  }

  static List<String> among(
      List<String> texts,
      Methods methods,
      Hyperparameters values,
      Observations all,
      Columns columns) {
    long seed = methods.plan().get(Options.SEED);
    Observations rows = TuningRows.of(all, TuningRows.most(all.fields()), columns, seed);
    GaussianProcess process = values.process(methods.algebra(), columns);
    Methods rough = methods.quiet(List.of()).rough();
    ToDoubleFunction<double[][]> evidence =
        inputs ->
            rough
                .inference(Method.TAP, rows.withRows(inputs))
                .fit(process, List.of())
                .posterior()
                .logEvidence();
    double whole = evidence.applyAsDouble(rows.rows());
    long[] lots = TuningRows.lots(rows.rows(), columns, seed);
    ToDoubleFunction<String> fall =
        name ->
            whole
                - Vectors.sum(
                        SHUFFLES,
                        k -> evidence.applyAsDouble(shuffled(rows.rows(), columns, name, lots, k)))
                    / SHUFFLES;
    List<String> idle =
        texts.stream().filter(name -> fall.applyAsDouble(name) < LEAST_FALL).toList();
    return idle.subList(idle.size() == columns.names().size() ? 1 : 0, idle.size());
  }

  /** In the order of the lots, each row takes the text of one further on. */
  private static double[][] shuffled(
      double[][] rows, Columns columns, String text, long[] lots, int turn) {
    int n = rows.length;
    int column = columns.names().indexOf(text);
    int[] order = Vectors.order(Arrays.stream(lots).asDoubleStream().toArray());
    double[][] shuffled = new double[n][];
    for (int k = 0; k < n; k++) {
      shuffled[order[k]] =
          columns.mixed(
              rows[order[k]], rows[order[(k + (turn + 1) * n / (SHUFFLES + 1)) % n]], column);
    }
    return shuffled;
  }
}
