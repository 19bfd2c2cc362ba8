package io.cavity.parameter;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;

/**
 * The parts of one kind, by name: the built-in ones, then the plug-ins on the class path.
 *
 * @param noun what messages call such a part
 */
public record Registry<T>(Class<T> type, String noun, Function<T, String> nameOf, List<T> builtIn) {
  public List<T> all() {
    List<T> all = new ArrayList<>(builtIn);
    try {
      ServiceLoader.load(type).forEach(all::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InputException(
          Notice.of(Code.BAD_PLUG_IN, "A %s plug-in does not load: %s", noun, e.getMessage()), e);
    }
    return List.copyOf(all);
  }

  /** The part with this name, in any letter case. Only one may have it. */
  public T named(String name) {
    List<T> all = all();
    List<T> found = all.stream().filter(t -> nameOf.apply(t).equalsIgnoreCase(name)).toList();
    if (found.isEmpty()) {
      String known = String.join(", ", all.stream().map(nameOf).toList());
      throw new InputException(
          Code.UNKNOWN_NAME,
          "There is no %s named '%s'. Choose from %s, or put its plug-in on the class path (CAVITY_CLASSPATH).",
          noun,
          name,
          known);
    }
    if (found.size() > 1) {
      throw new InputException(
          Code.BAD_PLUG_IN,
          "The %ss %s and %s are both named '%s'. Rename one, or take it off the class path.",
          noun,
          found.get(0).getClass().getName(),
          found.get(1).getClass().getName(),
          name);
    }
    return found.get(0);
  }
}
