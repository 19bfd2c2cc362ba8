package io.cavity.option;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a trainer has been told: the values of options, and of the keys that they set. Immutable.
 */
public final class Settings {
  public static final Settings NONE = new Settings(Map.of());

  /** Where one value is kept. An option is a key that users can name. */
  public static class Key<T> {
    private final @Nullable T usual;

    /** With its value when none is given, if it has one. */
    public Key(@Nullable T usual) {
      this.usual = usual;
    }

    /** What else changes when this value is given. */
    Settings applyTo(Settings settings, T value) {
      return settings;
    }
  }

  /** Each value is of its key's type. */
  private final Map<Key<?>, Object> values;

  private Settings(Map<Key<?>, Object> values) {
    this.values = values;
  }

  /** The value, if one was given. */
  @SuppressWarnings("unchecked")
  public <T> Optional<T> given(Key<T> key) {
    return Optional.ofNullable((T) values.get(key));
  }

  public boolean has(Key<?> key) {
    return values.containsKey(key);
  }

  /** The value, of a key that has a usual one. */
  public <T> T get(Key<T> key) {
    return given(key).orElseGet(() -> Objects.requireNonNull(key.usual));
  }

  /** An option refuses a value that is out of range. */
  public <T> Settings with(Key<T> key, T value) {
    Map<Key<?>, Object> more = new HashMap<>(values);
    more.put(key, value);
    return key.applyTo(new Settings(more), value);
  }

  public <T> Settings changing(Key<T> key, UnaryOperator<T> change) {
    return with(key, change.apply(get(key)));
  }

  public Settings without(Key<?> key) {
    Map<Key<?>, Object> fewer = new HashMap<>(values);
    fewer.remove(key);
    return new Settings(fewer);
  }
}
