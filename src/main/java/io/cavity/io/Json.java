package io.cavity.io;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A JSON value. An accessor for another type than the value's throws {@link Malformed}.
 *
 * <p>Jackson's own tree would add a quarter of a second to every start of the command line.
 */
public sealed interface Json {
  /** The text is not JSON, or not of the expected shape. */
  final class Malformed extends RuntimeException {
    public Malformed(String message) {
      super(message);
    }

    public static void unless(boolean holds, String fault) {
      if (!holds) {
        throw new Malformed(fault);
      }
    }
  }

  /** A string. */
  record Text(String value) implements Json {}

  /** A finite number. */
  record Numeral(double value) implements Json {
    public Numeral {
      if (!Double.isFinite(value)) {
        throw new Malformed("a number is " + value);
      }
    }
  }

  /** True or false. */
  record Flag(boolean value) implements Json {}

  /** An array. */
  record Items(List<Json> values) implements Json {}

  /** An object, which keeps its keys in the order they were put. */
  final class Fields implements Json {
    private final Map<String, Json> values = new LinkedHashMap<>();

    public Fields put(String key, Json value) {
      values.put(key, value);
      return this;
    }

    public Fields put(String key, String value) {
      return put(key, new Text(value));
    }

    public Fields put(String key, double value) {
      return put(key, new Numeral(value));
    }

    public Fields put(String key, boolean value) {
      return put(key, new Flag(value));
    }

    public Fields put(String key, double[] numbers) {
      return put(key, of(numbers));
    }

    public Fields put(String key, Collection<String> texts) {
      return put(key, of(texts, Text::new));
    }

    public Fields putAll(Json other) {
      values.putAll(other.as(Fields.class, "an object").values);
      return this;
    }

    /** Empty text leaves the key out. */
    public Fields putIfAny(String key, String text) {
      return text.isEmpty() ? this : put(key, text);
    }

    public List<String> keys() {
      return List.copyOf(values.keySet());
    }
  }

  static Fields object() {
    return new Fields();
  }

  static Json of(double[] numbers) {
    return new Items(Arrays.stream(numbers).<Json>mapToObj(Numeral::new).toList());
  }

  static <T> Json of(Collection<T> items, Function<T, Json> convert) {
    return new Items(items.stream().map(convert).toList());
  }

  default Fields fields() {
    return as(Fields.class, "an object");
  }

  default Optional<Json> find(String key) {
    return Optional.ofNullable(fields().values.get(key));
  }

  default Json get(String key) {
    return find(key).orElseThrow(() -> new Malformed("\"" + key + "\" is missing"));
  }

  /** A list that must have so many items. */
  default Json list(String key, int count) {
    Malformed.unless(get(key).items().size() == count, "\"" + key + "\" has the wrong length");
    return get(key);
  }

  default String text() {
    return as(Text.class, "text").value();
  }

  default double number() {
    return as(Numeral.class, "a number").value();
  }

  default int integer() {
    if (number() != (int) number()) {
      throw new Malformed("expected a whole number, found " + number());
    }
    return (int) number();
  }

  default boolean flag() {
    return as(Flag.class, "true or false").value();
  }

  /** The constant whose {@code toString} this text is. */
  default <E extends Enum<E>> E constant(E[] constants) {
    return Arrays.stream(constants)
        .filter(constant -> constant.toString().equals(text()))
        .findFirst()
        .orElseThrow(() -> new Malformed("\"" + text() + "\" is not known"));
  }

  default List<Json> items() {
    return as(Items.class, "a list").values();
  }

  default <T> List<T> items(Function<Json, T> convert) {
    return items().stream().map(convert).toList();
  }

  default double[] numbers() {
    return items().stream().mapToDouble(Json::number).toArray();
  }

  private <T> T as(Class<T> type, String description) {
    if (!type.isInstance(this)) {
      throw new Malformed("expected " + description);
    }
    return type.cast(this);
  }
}
