package io.cavity.spark;

import io.cavity.InputException;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.linalg.Backend;
import io.cavity.model.ClassPriors;
import io.cavity.model.Trainer;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** Passes each parameter to the {@link Trainer} or {@link Schema} setting of its name. */
final class Options {
  private final FitParams params;
  private Trainer trainer = Trainer.defaults().method(Method.SPARSE);

  private Options(FitParams params) {
    this.params = params;
  }

  static void setDefaults(ColumnParams params) {
    params.setDefault(params.featuresCol(), "features");
    params.setDefault(params.rawPredictionCol(), "rawPrediction");
    params.setDefault(params.probabilityCol(), "probability");
    params.setDefault(params.predictionCol(), "prediction");
    params.setDefault(params.predictedLabelCol(), "predictedLabel");
    params.setDefault(params.backend(), "auto");
  }

  static <T> Optional<T> given(Params params, Param<T> param) {
    return params.isSet(param) ? Optional.of(params.getOrDefault(param)) : Optional.empty();
  }

  static Backend backend(ColumnParams params) {
    return choice("--backend", Backend.values(), params.getOrDefault(params.backend()));
  }

  static Trainer trainer(FitParams params) {
    Options options = new Options(params);
    options.requireNoClash();
    options.applyAll();
    return options.trainer;
  }

  private void applyAll() {
    trainer = trainer.backend(backend(params)).kernel(kernel());
    trainer = trainer.schema(Schema.defaults().label(params.getOrDefault(params.labelCol())));
    apply(params.categoricalCols(), (t, v) -> t.schema(t.schema().categorical(List.of(v))));
    apply(params.exactLabels(), (t, v) -> t.schema(t.schema().exactLabels((boolean) v)));
    apply(params.scale(), (t, v) -> t.scale(choice("--scale", Scaling.values(), v)));
    apply(params.lengthScale(), (t, v) -> t.lengthScale((double) v));
    apply(params.variance(), (t, v) -> t.variance((double) v));
    apply(params.bias(), (t, v) -> t.bias((double) v));
    apply(params.noise(), (t, v) -> t.noise((double) v));
    apply(params.tuneNoise(), (t, v) -> (boolean) v ? t.tuneNoise() : t);
    apply(params.flip(), (t, v) -> t.flip((double) v));
    apply(params.tuneFlip(), (t, v) -> (boolean) v ? t.tuneFlip() : t);
    apply(params.ard(), (t, v) -> t.ard((boolean) v));
    apply(params.tune(), (t, v) -> t.tune(choice("--tune", Criterion.values(), v)));
    apply(params.classWeight(), (t, v) -> t.classPriors(ClassPriors.parse(v)));
    apply(params.tolerance(), (t, v) -> t.tolerance((double) v));
    apply(params.maxIterations(), (t, v) -> t.maxIterations((int) v));
    apply(params.seed(), (t, v) -> t.seed((long) v));
    apply(params.basis(), (t, v) -> t.basis((int) v));
  }

  private <T> void apply(Param<T> param, BiFunction<Trainer, T, Trainer> setting) {
    given(params, param).ifPresent(value -> trainer = setting.apply(trainer, value));
  }

  private KernelFormula kernel() {
    String text = given(params, params.kernel()).orElse("rbf");
    KernelFormula plain = KernelFormula.parse(text);
    if (!params.isSet(params.degree())) {
      return plain;
    }
    if (plain.kernels().stream().allMatch(kernel -> Kernels.degree(kernel).isEmpty())) {
      throw new InputException(
          "--degree applies only to --kernel polynomial, not to " + text + ".");
    }
    int degree = (int) params.getOrDefault(params.degree());
    return KernelFormula.parse(
        text,
        name ->
            Kernels.degree(Kernels.named(name)).isPresent()
                ? Kernels.polynomial(degree)
                : Kernels.named(name));
  }

  private void requireNoClash() {
    FitParams p = params;
    refuseWith(p.tuneNoise(), List.of(p.noise()));
    refuseWith(p.tuneFlip(), List.of(p.flip()));
    refuseWith(
        p.basisFrom(),
        List.of(
            p.categoricalCols(),
            p.exactLabels(),
            p.scale(),
            p.kernel(),
            p.degree(),
            p.lengthScale(),
            p.variance(),
            p.bias(),
            p.noise(),
            p.tuneNoise(),
            p.flip(),
            p.tuneFlip(),
            p.ard(),
            p.tune(),
            p.basis()));
  }

  private void refuseWith(Param<?> settler, List<Param<?>> settled) {
    for (Param<?> param : settled) {
      if (isOn(settler) && isOn(param)) {
        throw new InputException(
            "%s does not apply with %s, which settles it.".formatted(flag(param), flag(settler)));
      }
    }
  }

  private boolean isOn(Param<?> param) {
    return given(params, param).filter(value -> !value.equals(false)).isPresent();
  }

  /** The parameter's name on the command line. */
  static String flag(Param<?> param) {
    return "--"
        + param
            .name()
            .replaceFirst("Cols?$", "")
            .replaceAll("[A-Z]", "-$0")
            .toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> E choice(String option, E[] choices, String text) {
    List<String> names =
        Arrays.stream(choices).map(c -> c.toString().toLowerCase(Locale.ROOT)).toList();
    int found = names.indexOf(text.toLowerCase(Locale.ROOT));
    if (found < 0) {
      throw new InputException(
          "%s must be one of %s, not '%s'.".formatted(option, String.join(", ", names), text));
    }
    return choices[found];
  }
}
