package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.fit.TrainingSet;
import io.cavity.inference.Method;
import io.cavity.model.Trainer;
import io.cavity.option.Options;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import io.cavity.tuning.Criterion;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Fits each method at every pair of a length scale and a variance. Along the length scales, a fit
 * starts where the last one ended. Immutable.
 *
 * @param trainer gives every other setting. Nothing is tuned unless it names a criterion.
 */
public record GridSearch(
    Trainer trainer, List<Method> methods, List<Double> lengthScales, List<Double> variances) {
  private static final int MOST_CELLS = 10_000;

  /** What goes wrong at some values only. */
  private static final Set<Code> OF_A_CELL =
      Set.of(Code.SINGULAR_KERNEL, Code.INSEPARABLE, Code.KERNEL_OVERFLOW);

  private record Line(Method method, double variance) {}

  private record Found(List<Scan.Cell> cells, Set<Notice> notices) {}

  public GridSearch {
    methods = methods.stream().distinct().toList();
    lengthScales = lengthScales.stream().distinct().sorted().toList();
    variances = variances.stream().distinct().sorted().toList();
    lengthScales.forEach(value -> Require.positive("{length-scale}", value));
    variances.forEach(value -> Require.positive("{variance}", value));
    double cells = (double) methods.size() * lengthScales.size() * variances.size();
    Require.that(
        cells >= 1 && cells <= MOST_CELLS,
        "The count of {methods} × {length-scale} × {variance}",
        "from 1 to " + MOST_CELLS,
        cells);
    trainer.requireUsefulTo(methods);
  }

  public Scan run(Table train) {
    return run(train, Optional.empty());
  }

  public Scan run(Table train, Optional<Table> test) {
    // Every cell has a given length scale, and so the same kernel and encoding.
    TrainingSet encoded = trainer.switchedTo(Method.TAP).lengthScale(1).encode(train);
    methods.forEach(method -> trainer.switchedTo(method).requireRoomFor(encoded));
    List<Line> lines =
        methods.stream()
            .flatMap(method -> variances.stream().map(variance -> new Line(method, variance)))
            .toList();

    Trainer each =
        trainer.settings().given(Options.TUNE).isPresent() ? trainer : trainer.tune(Criterion.NONE);
    List<Found> found =
        Jobs.map(
            each,
            "Scanning",
            train.rowCount(),
            trainer.plan().target(encoded.encoding()),
            lines,
            (line, own) -> along(line, own, train, encoded, test));
    List<Scan.Cell> cells = found.stream().flatMap(line -> line.cells.stream()).toList();
    List<Notice> notices =
        new ArrayList<>(found.stream().flatMap(line -> line.notices.stream()).distinct().toList());
    long unsolved = cells.stream().filter(cell -> cell.result().isEmpty()).count();
    if (unsolved > 0) {
      notices.add(
          Notice.of(
              Code.NOT_CONVERGED,
              "At %s of the %s settings the equations have no solution, and those rows are marked. Run fit there for the reason.",
              unsolved,
              cells.size()));
    }
    return new Scan(methods, lengthScales, variances, train.source(), cells, notices);
  }

  private Found along(
      Line line, Trainer own, Table train, TrainingSet encoded, Optional<Table> test) {
    Found found = new Found(new ArrayList<>(), new LinkedHashSet<>());
    Trainer next = own.switchedTo(line.method).variance(line.variance);
    for (double lengthScale : lengthScales) {
      Optional<Model> model = solved(next.lengthScale(lengthScale), train, encoded);
      Optional<Scan.Result> result = model.map(fitted -> result(fitted, test, found.notices));
      found.cells.add(new Scan.Cell(line.method, lengthScale, line.variance, result));
      next = model.map(next::warmedBy).orElse(next);
    }
    return found;
  }

  private static Optional<Model> solved(Trainer trainer, Table train, TrainingSet encoded) {
    try {
      return Optional.of(
          trainer.method().streams() ? trainer.model(train) : trainer.model(encoded));
    } catch (ConvergenceException unsolved) {
      return Optional.empty();
    } catch (InputException e) {
      if (OF_A_CELL.contains(e.notice().code())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /**
   * What a fit says of its own leave-one-out figures would stand once for every cell, and is left
   * out.
   */
  private static Scan.Result result(Model model, Optional<Table> test, Set<Notice> notices) {
    Optional<Scores> tested = test.map(model::test);
    model.notices().stream()
        .filter(notice -> notice.code() != Code.NO_SIGNAL)
        .forEach(notices::add);
    tested.ifPresent(rows -> notices.addAll(rows.predictions().notices()));
    return new Scan.Result(
        model.logEvidence(),
        model.logEvidenceError(),
        model.selfAssessment().summary(),
        tested.map(Scores::summary));
  }
}
