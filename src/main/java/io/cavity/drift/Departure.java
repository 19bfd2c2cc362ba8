package io.cavity.drift;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How far the rows of a table have left those that a model learnt, and the warning for that.
 *
 * @param isComplete whether there was a sample of the training rows to compare them with
 */
public record Departure(
    String source,
    List<ColumnDrift.Change> columns,
    OptionalDouble novelShare,
    boolean isNovel,
    boolean isComplete) {
  static final Notice WITHOUT_PROFILE =
      Notice.of(
          Code.NO_PROFILE,
          "This older model file keeps no sample of its training rows, so drift is judged by the columns' means alone, and its basis stands in for typical rows. Fit again for the full check.");

  /** The furthest first. */
  public List<ColumnDrift.Change> moved() {
    return columns.stream()
        .filter(ColumnDrift.Change::hasMoved)
        .sorted(
            Comparator.comparingDouble(c -> -Math.max(c.details().get().distance(), c.outside())))
        .toList();
  }

  /** One warning for all that has drifted, or none. */
  public Optional<Notice> notice() {
    List<ColumnDrift.Change> moved = moved();
    if (moved.isEmpty()) {
      String text =
          "%s: %s %% of the rows are unlike nearly all training rows, though no single column has moved. Their predictions may be wrong; predict marks them with {novelty}.";
      return isNovel
          ? Optional.of(
              Notice.of(
                  Code.DRIFT, text, Place.in(source), Math.round(100 * novelShare.orElseThrow())))
          : Optional.empty();
    }
    ColumnDrift.Change worst = moved.get(0);
    List<String> others = moved.stream().skip(1).map(ColumnDrift.Change::column).toList();
    return Optional.of(
        Notice.of(
                Code.DRIFT,
                "%s has drifted from the training rows: column %s is %s, and was %s.%s Check the units and the source, since the predictions may be wrong.%s",
                source,
                Place.quote(worst.column()),
                worst.details().get().now(),
                worst.details().get().training(),
                others.isEmpty() ? "" : " Also moved: " + Words.list(others) + ".",
                isComplete ? "" : " " + WITHOUT_PROFILE)
            .at(Place.in(source).column(worst.column())));
  }

  /** The {@link #notice}, or else what could not be checked. */
  public List<Notice> notices() {
    return notice().map(List::of).orElse(isComplete ? List.of() : List.of(WITHOUT_PROFILE));
  }
}
