package io.cavity.io;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Some values of a typed file, as it stores them, so that they can be copied without loss. */
public record StoredColumn(Type type, List<Optional<Object>> values) {
  /** What such values mean. */
  public interface Type {
    /** With every digit. Empty for a value that no text stands for. */
    Optional<String> text(Object value);
  }

  /** A null is a blank. */
  public Optional<String> text(int row) {
    return values.get(row).map(type::text).orElse(Optional.of(""));
  }

  public StoredColumn select(int[] rows) {
    return new StoredColumn(type, Arrays.stream(rows).mapToObj(values::get).toList());
  }
}
