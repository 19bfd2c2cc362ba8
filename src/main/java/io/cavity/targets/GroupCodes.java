package io.cavity.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Stands in for the names of groups, so that a model holds none of them and an update still knows a
 * group again.
 *
 * <p>A code is 20 bits of a hash. A whole hash could be read back by trying every name, but a
 * thousand social security numbers share each code. There is no salt, which would let two models'
 * codes add up to a longer one. The price is that a new group is taken for one of G known groups
 * with a chance of G in a million, and then held out with it.
 */
public final class GroupCodes {
  private static final int DIGITS = 5;

  /** What no name of a group is likely to look like. */
  private static final String CODE = "#[0-9a-f]{" + DIGITS + "}#\\d+";

  private GroupCodes() {}

  /**
   * For each row. A count tells apart the groups of these rows whose hashes agree. No name gives no
   * code.
   */
  static List<String> of(List<String> names) {
    Map<String, String> codes = new HashMap<>(Map.of("", ""));
    Map<String, Integer> uses = new HashMap<>();
    for (String name : names) {
      if (!codes.containsKey(name)) {
        String hash = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().substring(0, DIGITS);
        codes.put(name, "#" + hash + "#" + uses.merge(hash, 1, Integer::sum));
      }
    }
    return names.stream().map(codes::get).toList();
  }

  /** From a model file. Those of 0.2.0 hold the names. */
  public static List<String> restored(List<String> saved) {
    return saved.stream().allMatch(text -> text.isEmpty() || text.matches(CODE))
        ? saved
        : of(saved);
  }
}
