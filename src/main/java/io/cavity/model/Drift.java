package io.cavity.model;

import io.cavity.Notice;
import io.cavity.drift.ColumnDrift;
import io.cavity.drift.Departure;
import io.cavity.drift.Profile;
import io.cavity.fit.Model;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How the rows of a table differ from those that a model learnt. It compares samples of up to 500
 * rows, and allows for chance in both, so fresh rows from the same source raise no alarm however
 * many there are.
 *
 * @param columns every input column, in order
 * @param moved those that have left their training range or distribution, the furthest first
 * @param novelShare of the rows, those more unusual than 95 % of the training rows; empty if there
 *     are too few to say
 * @param isNovel whether that share is beyond chance
 * @param isComplete false for a model file that keeps no sample of its rows, so that only means
 *     could be compared
 * @param notice one warning for all that has drifted, or none
 * @param notices that, or else what could not be checked
 */
public record Drift(
    String source,
    List<Shift> columns,
    List<Shift> moved,
    OptionalDouble novelShare,
    boolean isNovel,
    boolean isComplete,
    Optional<Notice> notice,
    List<Notice> notices) {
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
      String now) {
    private static Shift of(ColumnDrift.Change c) {
      ColumnDrift.Details all = c.details().get();
      return new Shift(
          c.column(), c.hasMoved(), all.distance(), c.outside(), all.training(), all.now());
    }
  }

  /** For a model of any target. */
  public static Drift of(Model model, Table table) {
    Encoder encoder = model.encoding().encoder();
    Profile now = Profile.NONE.plus(encoder.inputs(table), model.encoding().width());
    Departure found = model.familiarity().drift(table.source(), now, encoder.blanks());
    return new Drift(
        found.source(),
        found.columns().stream().map(Shift::of).toList(),
        found.moved().stream().map(Shift::of).toList(),
        found.novelShare(),
        found.isNovel(),
        found.isComplete(),
        found.notice(),
        found.notices());
  }
}
