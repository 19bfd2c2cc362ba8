package io.cavity.model;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How the rows of a table differ from those that a model learnt. It compares samples of up to 500
 * rows, and allows for chance in both, so fresh rows from the same source raise no alarm however
 * many there are.
 *
 * @param columns every input column, in order
 * @param novelShare of the rows, those more unusual than 95 % of the training rows; empty if there
 *     are too few to say
 * @param isNovel whether that share is beyond chance
 * @param isComplete false for a model file that keeps no sample of its rows, so that only means
 *     could be compared
 */
public record Drift(
    String source,
    List<Shift> columns,
    OptionalDouble novelShare,
    boolean isNovel,
    boolean isComplete) {
  /**
   * One column, then and now.
   *
   * @param distance the largest gap between the shares of rows below a value, or in a category,
   *     from 0 to 1
   * @param outside the share of rows beyond the training range, or of no category that training had
   * @param training its values in the training rows, in a few words
   * @param now the same in these rows
   */
  public record Shift(
      String column,
      boolean hasMoved,
      double distance,
      double outside,
      String training,
      String now) {}

  /** The columns that have left their training range or distribution, the furthest first. */
  public List<Shift> moved() {
    return columns.stream()
        .filter(Shift::hasMoved)
        .sorted(Comparator.comparingDouble(shift -> -Math.max(shift.distance, shift.outside)))
        .toList();
  }

  /** One warning for all that has drifted, or none. */
  public Optional<Notice> notice() {
    List<Shift> moved = moved();
    if (moved.isEmpty()) {
      String text =
          "%s: %s %% of the rows are unlike nearly all training rows, though no single column has moved. Their probabilities may be wrong; predict marks them with {novelty}.";
      return isNovel
          ? Optional.of(
              Notice.of(
                  Code.DRIFT, text, Place.in(source), Math.round(100 * novelShare.orElseThrow())))
          : Optional.empty();
    }
    Shift worst = moved.get(0);
    List<String> others = moved.stream().skip(1).map(Shift::column).toList();
    return Optional.of(
        Notice.of(
                Code.DRIFT,
                "%s has drifted from the training rows: column %s is %s, and was %s.%s Check the units and the source, since the probabilities may be wrong.%s",
                source,
                Place.quote(worst.column),
                worst.now,
                worst.training,
                others.isEmpty() ? "" : " Also moved: " + Words.list(others) + ".",
                isComplete ? "" : " " + withoutProfile())
            .at(Place.in(source).column(worst.column)));
  }

  /** The {@link #notice}, or else what could not be checked. */
  public List<Notice> notices() {
    return notice().or(() -> isComplete ? Optional.empty() : Optional.of(withoutProfile())).stream()
        .toList();
  }

  /** Internal. */
  public static Notice withoutProfile() {
    return Notice.of(
        Code.NO_PROFILE,
        "This older model file keeps no sample of its training rows, so drift is judged by the columns' means alone, and its basis stands in for typical rows. Fit again for the full check.");
  }
}
