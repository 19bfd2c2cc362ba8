package io.cavity.table;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a table has been told of its own weights, which outranks what an encoding knows.
 *
 * @param column the one that holds them
 * @param unit the weight that counts as one row
 */
record Weighing(Optional<String> column, OptionalDouble unit) {
  static final Weighing USUAL = new Weighing(Optional.empty(), OptionalDouble.empty());
}
