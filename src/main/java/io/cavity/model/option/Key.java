package io.cavity.model.option;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where {@link Settings} keep one value. A {@link ModelOption} is a key that users can name. */
public class Key<T> {
  private final @Nullable T usual;

  /** With its value when none is given, if it has one. */
  Key(@Nullable T usual) {
    this.usual = usual;
  }

  Optional<T> usual() {
    return Optional.ofNullable(usual);
  }
}
