package io.cavity.spark;

import static io.cavity.spark.OptionParams.nameOf;

import io.cavity.cli.Flags;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import java.util.Map;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** The estimator's parameters, under the command line's names. */
final class ParamFlags extends Flags<Params> {
  /** Where spark-submit's help has another word for the value than the option has. */
  private static final Map<String, String> PLACEHOLDERS =
      Map.of("kernel", "NAME", "scale", "NAME", "tune", "NAME", "degree", "N");

  ParamFlags(Params estimator) {
    super(0);
    for (ModelOption<?> option : OptionParams.OPTIONS) {
      String placeholder = PLACEHOLDERS.getOrDefault(option.name(), option.placeholder());
      addParam(
          estimator,
          option.name(),
          option.type().isEnum() ? String.class : option.type(),
          placeholder);
    }
    addParam(estimator, "basis-from", String.class, "MODEL");
    addParam(estimator, "sample-rows", Integer.class, "N");
  }

  private void addParam(Params estimator, String setting, Class<?> type, String placeholder) {
    Param<?> param = estimator.getParam(nameOf(setting));
    if (param instanceof DoubleParam) {
      add(setting, String.class, placeholder, param.doc(), (e, text) -> number(e, setting, text));
    } else {
      add(setting, type, placeholder, param.doc(), (e, value) -> e.set(param.name(), value));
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
