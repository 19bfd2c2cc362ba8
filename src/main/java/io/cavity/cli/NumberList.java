package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** An option's numbers, such as {@code 1,2,5} or {@code from:to:step}, or both with commas. */
final class NumberList {
  private static final int MOST = 10_000;

  private NumberList() {}

  static double[] parse(String option, String text) {
    return decimals(option, text).stream().mapToDouble(BigDecimal::doubleValue).toArray();
  }

  static List<Double> list(String option, String text) {
    return decimals(option, text).stream().map(BigDecimal::doubleValue).toList();
  }

  /** Whole numbers of 1 or more. */
  static List<Integer> counts(String option, String text) {
    return decimals(option, text).stream().map(value -> count(option, value)).toList();
  }

  private static int count(String option, BigDecimal value) {
    if (value.signum() <= 0 || value.compareTo(BigDecimal.valueOf(value.intValue())) != 0) {
      throw new InputException(
          Code.BAD_VALUE,
          "{%s} takes whole numbers from 1 to %s, not %s.",
          option,
          Integer.MAX_VALUE,
          value);
    }
    return value.intValue();
  }

  private static List<BigDecimal> decimals(String option, String text) {
    List<BigDecimal> values = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      String[] parts = item.split(":", -1);
      if (parts.length != 1 && parts.length != 3) {
        throw unreadable(option, item);
      }
      BigDecimal from = number(option, parts[0]);
      BigDecimal to = parts.length == 1 ? from : number(option, parts[1]);
      BigDecimal step = parts.length == 1 ? BigDecimal.ONE : number(option, parts[2]);
      BigDecimal span = to.subtract(from);
      if (step.signum() == 0 || span.signum() == -step.signum()) {
        throw new InputException(
            Code.BAD_VALUE,
            "{%s} %s: a step of %s does not lead from %s to %s.",
            option,
            item,
            step,
            from,
            to);
      }
      BigDecimal steps = span.divide(step, 0, RoundingMode.DOWN);
      if (steps.compareTo(BigDecimal.valueOf(MOST - values.size())) >= 0) {
        throw new InputException(
            Code.BAD_VALUE, "{%s} has more than %s values. Give fewer.", option, MOST);
      }
      for (int i = 0; i <= steps.intValue(); i++) {
        values.add(from.add(step.multiply(BigDecimal.valueOf(i))));
      }
    }
    return values;
  }

  private static BigDecimal number(String option, String text) {
    BigDecimal value;
    try {
      value = new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw unreadable(option, text);
    }
    if (value.signum() == 0) {
      return BigDecimal.ZERO; // 0e-999999999 would make exact sums endless
    }
    if (value.doubleValue() == 0 || Double.isInfinite(value.doubleValue())) {
      throw new InputException(
          Code.BAD_VALUE, "{%s} %s is too large or too near 0 to work with.", option, text);
    }
    return value;
  }

  private static InputException unreadable(String option, String item) {
    String shown = item.isBlank() ? "an empty item" : "\"" + item + "\"";
    return new InputException(
        Code.BAD_VALUE, "{%s} takes numbers such as 1,2,5 or from:to:step, not %s.", option, shown);
  }
}
