package io.cavity.fit;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Feature;
import io.cavity.targets.Examples;
import io.cavity.text.Tokens;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Hashes by which a row is known again.
 *
 * @param id 0 if it has none
 */
public record RowKey(long inputs, long id) {
  /** A model without rows keeps the keys of this many. */
  static final int MOST_KEPT = 10_000;

  /** The low bits of a number, which a renewed encoding may round otherwise. */
  private static final int SLACK = 24;

  private static final int DIGITS = 16;

  static List<RowKey> of(Encoding encoding, Examples rows) {
    return of(encoding, rows.inputs(), row -> rows.names().get(row).id());
  }

  static List<RowKey> of(
      Encoding encoding, double[][] rows, Function<Integer, Optional<String>> ids) {
    int[] widths = encoding.features().stream().mapToInt(Feature::width).toArray();
    return IntStream.range(0, rows.length)
        .mapToObj(i -> new RowKey(hash(widths, rows[i]), ids.apply(i).map(RowKey::hash).orElse(0L)))
        .toList();
  }

  /** Zeros play no part, so that a new category leaves the keys of other rows as they were. */
  private static long hash(int[] widths, double[] row) {
    long hash = 1;
    for (int column = 0, at = 0; column < widths.length; at += widths[column++]) {
      for (int i = 0; i < widths[column]; i++) {
        if (Math.abs(row[at + i]) > 1e-13) {
          long bits = (Double.doubleToLongBits(row[at + i]) + (1L << (SLACK - 1))) >> SLACK;
          hash = mix(mix(hash, ((long) column << 32) + i), bits);
        }
      }
    }
    return hash + Tokens.hash(row, Arrays.stream(widths).sum());
  }

  private static long hash(String id) {
    return id.chars().asLongStream().reduce(0, RowKey::mix);
  }

  private static long mix(long hash, long value) {
    long product = (hash + value) * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 29);
  }

  /**
   * Which candidates are among the known rows. Each known row accounts for one candidate, so that
   * copies of it stay unknown.
   *
   * @param trustIds whether an id alone settles it. A column that merely looks like an id may start
   *     from 1 in every file.
   */
  static boolean[] match(List<RowKey> known, List<RowKey> candidates, boolean trustIds) {
    Function<RowKey, RowKey> identity =
        key -> (trustIds && key.id != 0) ? new RowKey(0, key.id) : key;
    boolean named = candidates.stream().anyMatch(key -> key.id != 0);
    Map<RowKey, Integer> left = new HashMap<>();
    known.forEach(
        key ->
            left.merge(named ? identity.apply(key) : new RowKey(key.inputs, 0), 1, Integer::sum));
    boolean[] found = new boolean[candidates.size()];
    for (int i = 0; i < found.length; i++) {
      RowKey key = candidates.get(i);
      found[i] =
          ((trustIds && key.id != 0) ? left.containsKey(identity.apply(key)) : take(left, key))
              || take(left, new RowKey(key.inputs, 0));
    }
    return found;
  }

  /**
   * A warning if new rows look like known ones. Single rows may repeat by chance, unless they have
   * ids.
   */
  static Optional<Notice> repeats(
      List<RowKey> known, List<RowKey> added, boolean trustIds, String source) {
    boolean[] found = match(known, added, trustIds);
    long repeats = IntStream.range(0, found.length).filter(i -> found[i]).count();
    String text =
        "%s: the model already had {#} of these %s rows, going by their %s. It learns them again, with the labels given here, beside the old.";
    return repeats > 0 && (trustIds || repeats == found.length)
        ? Optional.of(
            Notice.of(
                    Code.REPEATED_ROWS,
                    text,
                    Place.in(source),
                    found.length,
                    trustIds ? "ids" : "inputs")
                .counting(repeats))
        : Optional.empty();
  }

  String toHex(boolean withId) {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(inputs) + (withId && id != 0 ? hex.toHexDigits(id) : "");
  }

  public static RowKey fromHex(String text) {
    Json.Malformed.unless(
        text.matches("([0-9a-f]{" + DIGITS + "}){1,2}"), "a row's key is not valid");
    return new RowKey(
        HexFormat.fromHexDigitsToLong(text, 0, DIGITS),
        HexFormat.fromHexDigitsToLong(text, DIGITS, text.length()));
  }

  private static boolean take(Map<RowKey, Integer> left, RowKey key) {
    return left.containsKey(key) && left.merge(key, -1, Integer::sum) >= 0;
  }
}
