package io.cavity.model;

import io.cavity.io.Json;
import java.util.Arrays;
import java.util.List;

/**
 * The totals over the first so many rows.
 *
 * @param loss the weighted sum of −ln p(true class)
 * @param wrongWeight the weight of the errors
 */
public record Milestone(int rows, int errors, double loss, double weight, double wrongWeight) {
  /** The last two are left out where the rows count once. */
  Json toJson() {
    double[] numbers = {rows, errors, loss, weight, wrongWeight};
    return Json.of(Arrays.copyOf(numbers, weight == rows && wrongWeight == errors ? 3 : 5));
  }

  static Milestone fromJson(Json json) {
    List<Json> numbers = json.items();
    Json.Malformed.unless(
        numbers.size() == 3 || numbers.size() == 5, "a milestone has the wrong length");
    return new Milestone(
        numbers.get(0).integer(),
        numbers.get(1).integer(),
        numbers.get(2).number(),
        numbers.get(numbers.size() == 3 ? 0 : 3).number(),
        numbers.get(numbers.size() == 3 ? 1 : 4).number());
  }
}
