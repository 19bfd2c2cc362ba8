package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.table.Encoding;
import io.cavity.table.RowOrder;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Keeps sorted rows from an online learner, whose running error they flatter, and whose first rows
 * and basis they mislead. A table or a file is shuffled in memory. A pipe is refused, unless it is
 * short.
 *
 * @param inOrder whether the user wants the rows as they come
 */
record Shuffling(boolean inOrder, long seed) {
  /** A way to learn the rows of one source. */
  interface Course {
    /** What says which columns are the inputs, given the first rows. */
    Encoding encoding(Table first);

    /** From rows that are all in memory. */
    Model whole(Table table);

    /** From the first block, and then from those that follow it. */
    Model streamed(Table first, Supplier<Optional<Table>> more);
  }

  /** Another order for a table's rows, with the notice that says why. */
  record Order(int[] rows, Notice notice) {}

  static Shuffling of(Settings settings) {
    return new Shuffling(settings.get(Options.IN_ORDER), settings.get(Options.SEED));
  }

  /** Empty if the rows can stay as they are. */
  Optional<Order> orderFor(Table table, Encoding encoding) {
    String text =
        "%s is sorted by column %s, so its rows were shuffled for online learning. To learn them as they come, give {in-order}.";
    return (inOrder ? Optional.<String>empty() : new RowOrder(encoding).add(table).partlySortedBy())
        .map(column -> new Order(shuffled(table.rowCount()), about(table, column, text)));
  }

  /**
   * For a table whose later labels have outgrown its first ones. Any other refusal is thrown again.
   */
  Order after(InputException refusal, Table table, Encoding encoding) {
    if (inOrder || refusal.notice().code() != Code.OUTGROWN_LABELS) {
      throw refusal;
    }
    String text =
        "The first rows of %s are unlike the later ones in column %s, so its rows were shuffled for online learning.";
    return new Order(shuffled(table.rowCount()), about(table, encoding.labelColumn(), text));
  }

  private int[] shuffled(int count) {
    List<Integer> rows = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(rows, new Random(seed));
    return rows.stream().mapToInt(Integer::intValue).toArray();
  }

  /** A file is looked over first. Anything else is watched while it is learnt. */
  Model learn(TableReader reader, Function<TableReader, Table> start, Course course) {
    if (inOrder) {
      return course.streamed(start.apply(reader), reader::next);
    }
    Optional<TableReader> twin = reader.twin();
    if (twin.isEmpty()) {
      return watched(start.apply(reader), reader, course);
    }
    return sorting(twin.get(), start, course)
        .map(refusal -> whole(reader, course, refusal))
        .orElseGet(() -> streamed(reader, start, course));
  }

  /** A file whose labels outgrow its first ones is read again, whole. */
  private static Model streamed(
      TableReader reader, Function<TableReader, Table> start, Course course) {
    try (TableReader twin = reader.twin().orElseThrow()) {
      try {
        return course.streamed(start.apply(reader), reader::next);
      } catch (InputException e) {
        if (e.notice().code() != Code.OUTGROWN_LABELS) {
          throw e;
        }
        return whole(twin, course, e.notice());
      }
    }
  }

  /** If a file is sorted, what to say should it prove too large. */
  private static Optional<Notice> sorting(
      TableReader twin, Function<TableReader, Table> start, Course course) {
    try (twin) {
      Table first = start.apply(twin);
      RowOrder order = new RowOrder(course.encoding(first)).add(first);
      for (Optional<Table> block = twin.next(); block.isPresent(); block = twin.next()) {
        order.add(block.get());
      }
      return order
          .partlySortedBy()
          .map(
              column ->
                  refusal(
                      first, column, "it is too large to shuffle in memory", "Shuffle it first"));
    }
  }

  private static Model whole(TableReader reader, Course course, Notice refusal) {
    try {
      return course.whole(reader.rest());
    } catch (InputException e) {
      throw e.notice().code() == Code.OUT_OF_MEMORY ? new InputException(refusal, e) : e;
    } catch (OutOfMemoryError e) {
      throw new InputException(refusal, e);
    }
  }

  private static Model watched(Table first, TableReader reader, Course course) {
    Deque<Table> ahead = new ArrayDeque<>(reader.next().stream().toList());
    if (ahead.isEmpty()) {
      return course.whole(first);
    }
    RowOrder order = new RowOrder(course.encoding(first)).add(first);
    Model model =
        course.streamed(
            first,
            () -> {
              Optional<Table> block = ahead.isEmpty() ? reader.next() : Optional.of(ahead.remove());
              block.ifPresent(order::add);
              return block;
            });
    Optional<String> column = order.sortedBy();
    if (column.isPresent()) {
      throw new InputException(
          refusal(
              first,
              column.get(),
              "it cannot be read again to shuffle it",
              "Give it as a file, shuffle it first"),
          null);
    }
    return model;
  }

  private static Notice refusal(Table table, String column, String cause, String remedy) {
    return about(
        table,
        column,
        "%s is sorted by column %s, which misleads online learning, and "
            + cause
            + ". "
            + remedy
            + ", or give {in-order} to learn the rows as they come.");
  }

  private static Notice about(Table table, String column, String template) {
    Place source = Place.in(table.source());
    return Notice.of(Code.SORTED_ROWS, template, source, Place.quote(column))
        .at(source.column(column));
  }
}
