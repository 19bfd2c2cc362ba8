package io.cavity.parameter;

import java.util.List;

/**
 * A part of a model that has numbers of its own. They are tuned, shown and saved by name. A part is
 * immutable and safe across threads.
 */
public interface Parameterised<T> {
  /** The name in options and model files: letters, digits, {@code -} and {@code _}. */
  String name();

  List<Parameter> parameters(Scales scales);

  /** The same part with these values, of which there is one for each that it declares. */
  T at(Values values);
}
