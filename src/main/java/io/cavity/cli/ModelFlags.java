package io.cavity.cli;

import io.cavity.InputException;
import io.cavity.inference.Method;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.model.ClassPriors;
import io.cavity.model.Trainer;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.tuning.Criterion;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The model options. Each passes to the {@link Trainer} or {@link Schema} setting of its name. */
final class ModelFlags {
  private Trainer trainer = Trainer.defaults();
  private Schema schema = Schema.defaults();
  private boolean auto;
  @Nullable Method method;
  @Nullable String id;
  List<String> ignored = List.of();

  @Option(
      names = "--label",
      order = 20,
      paramLabel = "COLUMN",
      description = "The column to predict. Default: the last.")
  void label(String column) {
    schema = schema.label(column);
  }

  @Option(
      names = "--ignore",
      order = 21,
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns that are not inputs.")
  void ignore(List<String> columns) {
    ignored = columns;
    schema = schema.ignore(columns);
  }

  @Option(
      names = "--id",
      order = 22,
      paramLabel = "COLUMN",
      description = "The column that names the rows.")
  void id(String column) {
    id = column;
    schema = schema.id(column);
  }

  @Option(
      names = "--categorical",
      order = 23,
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns of categories, whatever they look like.")
  void categorical(List<String> columns) {
    schema = schema.categorical(columns);
  }

  @Option(
      names = "--exact-labels",
      order = 24,
      description = "Keep apart labels that differ only in case or outer spaces.")
  void exactLabels(boolean exact) {
    schema = schema.exactLabels(exact);
  }

  @Option(
      names = "--scale",
      order = 25,
      paramLabel = "HOW",
      description = "standard (default) or none.")
  void scale(Scaling scaling) {
    schema = schema.scaling(scaling);
  }

  @Option(
      names = "--method",
      order = 30,
      paramLabel = "NAME",
      description =
          "auto (default: tap, or sparse for a large table), tap, naive, ensemble, online or sparse.")
  void method(String name) {
    auto = isAuto(name);
    method =
        auto
            ? Method.TAP
            : Arrays.stream(Method.values())
                .filter(known -> known.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "--method must be auto, tap, naive, ensemble, online or sparse, not '"
                                + name
                                + "'."));
  }

  @Option(
      names = "--kernel",
      order = 31,
      paramLabel = "FORMULA",
      description =
          "rbf (default), perceptron, committee, sign-committee, matern32, matern52, polynomial, a plug-in's name, or a sum or product such as rbf+perceptron.")
  @Nullable String kernel;

  @Option(
      names = "--degree",
      order = 32,
      paramLabel = "P",
      description = "Of the polynomial kernel. Default: 2.")
  @Nullable Integer degree;

  @Option(
      names = "--length-scale",
      order = 33,
      paramLabel = "X",
      description = "Hold the length scale. Default: tuned.")
  void lengthScale(String value) {
    trainer = isAuto(value) ? trainer : trainer.lengthScale(number("--length-scale", value));
  }

  @Option(
      names = "--variance",
      order = 34,
      paramLabel = "X",
      description = "Hold the kernel's variance. Default: tuned.")
  void variance(String value) {
    trainer = isAuto(value) ? trainer : trainer.variance(number("--variance", value));
  }

  @Option(
      names = "--bias",
      order = 35,
      paramLabel = "X",
      description = "Hold the bias. Default: tuned.")
  void bias(String value) {
    trainer = isAuto(value) ? trainer : trainer.bias(number("--bias", value));
  }

  @Option(
      names = "--noise",
      order = 36,
      paramLabel = "X",
      description = "Field noise, from 0, or auto. Default: 1.")
  void noise(String value) {
    trainer = isAuto(value) ? trainer.tuneNoise() : trainer.noise(number("--noise", value));
  }

  @Option(
      names = "--flip",
      order = 37,
      paramLabel = "X",
      description = "The share of wrong labels, below 0.5, or auto. Default: 0.")
  void flip(String value) {
    trainer = isAuto(value) ? trainer.tuneFlip() : trainer.flip(number("--flip", value));
  }

  @Option(
      names = "--ard",
      order = 38,
      description = "One length scale for each column, and a ranking of the columns.")
  void ard(boolean ard) {
    trainer = trainer.ard(ard);
  }

  @Option(
      names = "--tune",
      order = 39,
      paramLabel = "BY",
      description = "evidence (default), plain-evidence, loo or none.")
  void tune(Criterion criterion) {
    trainer = trainer.tune(criterion);
  }

  @Option(
      names = "--class-weight",
      order = 40,
      paramLabel = "PRIORS",
      description = "How common the classes will be in use: balanced, or priors:%nNo=0.9,Yes=0.1")
  void classWeight(String text) {
    trainer = trainer.classPriors(ClassPriors.parse(text));
  }

  @Option(
      names = "--tolerance",
      order = 41,
      paramLabel = "X",
      description = "The accuracy of probabilities. Default: 1e-4.")
  void tolerance(double value) {
    trainer = trainer.tolerance(value);
  }

  @Option(names = "--max-iterations", order = 42, paramLabel = "N", description = "Default: 200.")
  void maxIterations(int limit) {
    trainer = trainer.maxIterations(limit);
  }

  @Option(names = "--seed", order = 43, paramLabel = "N", description = "Default: 0.")
  void seed(long seed) {
    trainer = trainer.seed(seed);
  }

  @Option(
      names = "--basis",
      order = 44,
      paramLabel = "N",
      description = "The most rows that sparse and online keep. Default: by the table's size; 300.")
  void basis(int rows) {
    trainer = trainer.basis(rows);
  }

  @Option(
      names = "--first-rows",
      order = 45,
      paramLabel = "N",
      description = "The rows that settle online's encoding and tuning. Default: 1000.")
  void firstRows(int rows) {
    trainer = trainer.firstRows(rows);
  }

  Trainer trainer() {
    return trainerForAnyKernel().kernel(formulas(List.of(kernel == null ? "rbf" : kernel)).get(0));
  }

  Trainer trainerForAnyKernel() {
    return ((method == null || auto) ? trainer : trainer.method(method)).schema(schema);
  }

  List<KernelFormula> formulas(List<String> texts) {
    List<KernelFormula> formulas =
        texts.stream().distinct().map(text -> KernelFormula.parse(text, this::named)).toList();
    if (degree != null
        && formulas.stream()
            .flatMap(f -> f.kernels().stream())
            .allMatch(k -> Kernels.degree(k).isEmpty())) {
      throw new InputException(
          "--degree applies only to --kernel polynomial, not to "
              + String.join(" or ", texts)
              + ".");
    }
    return formulas;
  }

  private Kernel named(String name) {
    Kernel found = Kernels.named(name);
    return degree != null && Kernels.degree(found).isPresent() ? Kernels.polynomial(degree) : found;
  }

  private static boolean isAuto(String value) {
    return value.equalsIgnoreCase("auto");
  }

  private static double number(String option, String value) {
    try {
      return new BigDecimal(value.strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new InputException(option + " needs a number such as 0.25, not '" + value + "'.", e);
    }
  }
}
