package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a built-in function by name. */
final class Choices {
  private Choices() {}

  /** The others are names that the caller has already tried. */
  static <E extends Enum<E>> E among(E[] constants, String what, String name, String... others) {
    for (E constant : constants) {
      if (nameOf(constant).equals(name)) {
        return constant;
      }
    }
    String all =
        Stream.concat(Arrays.stream(constants).map(Choices::nameOf), Arrays.stream(others))
            .collect(Collectors.joining(", "));
    throw new InputException(Code.UNKNOWN_NAME, "%s must be one of %s; not '%s'.", what, all, name);
  }

  private static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
