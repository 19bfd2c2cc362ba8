package io.cavity.targets;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What is wanted of each row beside the usual answer.
 *
 * @param interval its level
 * @param above values whose chance of being passed is wanted
 * @param at times at which the chance of survival is wanted
 */
public record Asked(
    OptionalDouble interval, List<Double> quantiles, List<Double> above, List<Double> at) {
  public static final Asked NOTHING =
      new Asked(OptionalDouble.empty(), List.of(), List.of(), List.of());

  public Asked {
    interval.ifPresent(Asked::requireInterval);
    quantiles.forEach(Asked::requireQuantile);
    above.forEach(value -> Require.that(Double.isFinite(value), "{above}", "finite", value));
    at.forEach(time -> Require.notNegative("{at}", time));
    quantiles = quantiles.stream().distinct().toList();
    above = above.stream().distinct().toList();
    at = at.stream().distinct().toList();
  }

  public static void requireInterval(double level) {
    Require.that(level > 0 && level < 1, "{interval}", "between 0 and 1, such as 0.9", level);
  }

  public static void requireQuantile(double level) {
    Require.that(level > 0 && level < 1, "{quantiles}", "between 0 and 1, such as 0.05", level);
  }

  /** A number as it stands in a heading, such as q_0.05. */
  public static String spelt(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** Refuses these options, if they were given, for a model of such a thing as "a number". */
  public void refuse(String target, String... options) {
    Map<String, List<Double>> given =
        Map.of("{quantiles}", quantiles, "{above}", above, "{at}", at);
    for (String option : options) {
      if (!given.getOrDefault(option, List.of()).isEmpty()) {
        throw new InputException(
            Code.UNUSED_SETTING, option + " does not apply to a model of %s.", target);
      }
    }
  }
}
