package io.cavity.targets;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Role;
import io.cavity.table.inspection.Repeats;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Joins the rows that are held out together: those of one group, those with one id, and copies. A
 * chain of such ties makes one unit.
 */
public final class Ties {
  /** For each row, an earlier one of its unit, or itself. */
  private final int[] parents;

  private Ties(int[] parents) {
    this.parents = parents;
  }

  /** With their units as groups; without groups if no rows are joined, or asked to be. */
  public static Examples join(
      Examples rows, Encoding encoding, String source, Consumer<Notice> notices) {
    boolean isAsked = encoding.columnFor(Role.GROUP).isPresent();
    Ties named = new Ties(IntStream.range(0, rows.count()).toArray());
    if (!rows.keys().isEmpty()) {
      named = named.joining(rows.keys()::get);
    }
    if (!isAsked && encoding.grouping().isOn()) {
      named = named.withIds(rows, encoding, source, notices);
    }
    Ties all =
        encoding.grouping().isOn() ? named.withCopies(rows, encoding, source, notices) : named;
    if (isAsked && all.count() == named.count()) {
      return rows.grouped(rows.keys());
    }
    return rows.grouped(
        all.count() == rows.count()
            ? List.of()
            : IntStream.range(0, rows.count())
                .map(all::first)
                .mapToObj(Integer::toString)
                .toList());
  }

  private Ties withIds(Examples rows, Encoding encoding, String source, Consumer<Notice> notices) {
    Ties joined =
        joining(
            i ->
                rows.names()
                    .get(i)
                    .id()
                    .filter(id -> !encoding.missing().amongWords(id))
                    .orElse(""));
    if (joined.count() < 2 || joined.count() == parents.length) {
      return this;
    }
    String text =
        "%s: rows with the same %s are held out together, in {# group}. To take each row by itself, give {group none}.";
    String column = encoding.groupColumn().or(encoding::idColumn).orElseThrow();
    notices.accept(
        Notice.of(Code.REPEATED_IDS, text, source, Place.quote(column))
            .at(Place.in(source).column(column))
            .counting(joined.count()));
    return joined;
  }

  private Ties withCopies(
      Examples rows, Encoding encoding, String source, Consumer<Notice> notices) {
    Map<Truth, Integer> numbers = new HashMap<>();
    int[] labels =
        rows.labels().stream()
            .mapToInt(label -> numbers.computeIfAbsent(label, fresh -> numbers.size()))
            .toArray();
    Repeats repeats = Repeats.among(encoding.features(), rows.inputs(), labels);
    int[] originals = repeats.copies();
    int[] copies = IntStream.range(0, originals.length).filter(i -> originals[i] != i).toArray();
    Ties joined = new Ties(parents.clone());
    Arrays.stream(copies).forEach(i -> joined.tie(i, originals[i]));
    if (joined.count() == count()) {
      return this;
    }
    boolean leavesSome = joined.count() > 1;
    if (repeats.areMany(originals) || !leavesSome) {
      String text =
          "%s: %s is a copy of %s; in all, {#} of the %s rows repeat an earlier one. "
              + (leavesSome
                  ? "Copies are held out together."
                  : "They tie all the groups into one, so they cannot be held out together, and flatter the figures. Check {group}.");
      notices.accept(
          Notice.of(
                  Code.REPEATED_ROWS,
                  text,
                  Place.in(source),
                  rows.names().get(copies[0]).place(),
                  rows.names().get(originals[copies[0]]).place(),
                  rows.count())
              .counting(copies.length));
    }
    return leavesSome ? joined : this;
  }

  /** With the rows of each key joined too. An empty key is none. */
  private Ties joining(IntFunction<String> keys) {
    Ties joined = new Ties(parents.clone());
    Map<String, Integer> firsts = new HashMap<>();
    for (int row = 0; row < parents.length; row++) {
      String key = keys.apply(row);
      Integer first = key.isEmpty() ? null : firsts.putIfAbsent(key, row);
      joined.tie(row, first == null ? row : first);
    }
    return joined;
  }

  private void tie(int one, int other) {
    int a = first(one);
    int b = first(other);
    parents[Math.max(a, b)] = Math.min(a, b);
  }

  private int first(int row) {
    int at = row;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  private long count() {
    return IntStream.range(0, parents.length).filter(row -> parents[row] == row).count();
  }
}
