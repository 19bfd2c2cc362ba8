package io.cavity.spark;

import static io.cavity.spark.OptionParams.nameOf;

import io.cavity.cli.Flags;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** The estimator's parameters, under the command line's names. */
final class ParamFlags extends Flags<Params> {
  ParamFlags(Params estimator) {
    super(0);
    for (ModelOption<?> option : OptionParams.OPTIONS) {
      String setting = option.name();
      Param<?> param = estimator.getParam(nameOf(setting));
      boolean isNumber = param instanceof DoubleParam;
      Class<?> type = isNumber || option.type().isEnum() ? String.class : option.type();
      add(
          setting,
          type,
          option.placeholder(),
          param.doc(),
          (e, value) -> isNumber ? number(e, setting, (String) value) : e.set(param.name(), value));
    }
  }

  /** Under auto a number stays unset, and its switch for tuning, if it has one, is turned on. */
  private static Params number(Params estimator, String setting, String text) {
    if (!text.equalsIgnoreCase("auto")) {
      return estimator.set(nameOf(setting), Options.number("{" + setting + "}", text));
    }
    String tuning = nameOf("tune-" + setting);
    return estimator.hasParam(tuning) ? estimator.set(tuning, true) : estimator;
  }
}
