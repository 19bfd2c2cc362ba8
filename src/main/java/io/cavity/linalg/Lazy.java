package io.cavity.linalg;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A costly value, such as a factor, that is computed once, when some thread first asks for it. */
public final class Lazy<T> {
  private final Supplier<T> source;
  private @Nullable T value;

  public Lazy(Supplier<T> source) {
    this.source = source;
  }

  public synchronized T get() {
    if (value == null) {
      value = source.get();
    }
    return value;
  }
}
