package io.cavity.parameter;

import java.io.Serializable;
import java.util.Map;

/**
 * The values of one part's parameters.
 *
 * @param columns the inputs as they are now. An update may have widened a category since the fit.
 */
public record Values(Map<String, double[]> byName, Columns columns) implements Serializable {
  /** Of a parameter that has one value. */
  public double get(String name) {
    return all(name)[0];
  }

  /** In the order of the parameter's keys. */
  public double[] all(String name) {
    double[] values = byName.get(name);
    if (values == null) {
      throw new IllegalArgumentException(
          "Expected a value of " + name + ", found " + byName.keySet());
    }
    return values;
  }

  public int count() {
    return byName.values().stream().mapToInt(values -> values.length).sum();
  }
}
