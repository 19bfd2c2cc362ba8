package io.cavity.query;

import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.encoding.Events;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.Times;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A pool's event column. One answer fills it and the label: 400 is an event at that time, and 400+
 * a row that was censored then.
 *
 * @param event how the column says so
 */
record Endings(String column, String event, String censored) {
  private static final String OUTLASTED = "+";

  /** It keeps to the pool's own words, where that has any. */
  static Optional<Endings> of(Encoding encoding, Table pool) {
    return encoding
        .columnFor(Role.EVENT)
        .map(
            column ->
                new Endings(
                    column,
                    word(encoding, pool, column, true),
                    word(encoding, pool, column, false)));
  }

  private static String word(Encoding encoding, Table pool, String column, boolean isEvent) {
    double[] times =
        pool.findColumn(column).isPresent() && encoding.encoder().hasLabels(pool)
            ? encoding.encoder().targets(pool)
            : new double[0];
    return IntStream.range(0, times.length)
        .filter(row -> !Double.isNaN(times[row]) && Times.isCensored(times[row]) != isEvent)
        .mapToObj(row -> pool.text(row, column))
        .findFirst()
        .orElseGet(() -> Events.spelt(column, isEvent));
  }

  /** What an answer puts in the label's column. */
  static String time(String answer) {
    return answer.endsWith(OUTLASTED)
        ? answer.substring(0, answer.length() - OUTLASTED.length()).strip()
        : answer;
  }

  /** The pool with these rows' answers in its event column, which it need not have had. */
  Table filled(Table pool, Map<Integer, String> answers) {
    boolean isThere = pool.findColumn(column).isPresent();
    String[] cells = new String[pool.rowCount()];
    Arrays.setAll(cells, row -> isThere ? pool.text(row, column) : "");
    answers.forEach((row, answer) -> cells[row] = answer.endsWith(OUTLASTED) ? censored : event);
    return pool.withTyped(column, Arrays.asList(cells));
  }
}
