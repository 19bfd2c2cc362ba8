package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.kernel.KernelFormula;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A value to hold for only some of the parameters of one name.
 *
 * @param term from 0; if empty, every term
 * @param column if empty, every column
 */
public record Pin(String name, OptionalInt term, Optional<String> column, double value) {
  boolean holds(Hyperparameter h) {
    return h.name().equals(name)
        && term.orElse(h.term()) == h.term()
        && (column.isEmpty() || column.equals(h.column()));
  }

  /** Refuses one that holds none of a model's values. */
  void requireAmong(List<Hyperparameter> all, KernelFormula kernel) {
    if (all.stream().anyMatch(this::holds)) {
      return;
    }
    String setting = "{" + name.replace('_', '-') + "}";
    Stream<Hyperparameter> named = all.stream().filter(h -> h.name().equals(name));
    List<String> columns = named.flatMap(h -> h.column().stream()).distinct().toList();
    throw column.isPresent()
        ? new InputException(
            Code.NO_SUCH_COLUMN,
            setting + " names '%s', which has none. %s.",
            column.get(),
            columns.isEmpty()
                ? "The kernel " + kernel + " has none by column"
                : "These columns have: " + String.join(", ", columns))
        : new InputException(
            Code.BAD_VALUE,
            setting
                + " has a value for term %s, which the kernel '%s' lacks or which takes none. For a decimal, write a point.",
            term.orElse(0) + 1,
            kernel);
  }
}
