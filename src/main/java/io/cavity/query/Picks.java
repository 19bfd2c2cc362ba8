package io.cavity.query;

import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.model.Predictions;
import java.util.List;

/**
 * The rows that a {@link Query} chose, the best first.
 *
 * @param rows positions in the pool, from 0
 * @param predictions for those rows, in the same order
 */
public record Picks(
    List<Integer> rows, List<Double> scores, Predictions predictions, List<String> warnings) {
  public Picks {
    rows = List.copyOf(rows);
    scores = List.copyOf(scores);
    warnings = NoticeTexts.copyOf(warnings);
  }

  /** The warnings with their codes. */
  public List<Notice> notices() {
    return NoticeTexts.behind(warnings);
  }
}
