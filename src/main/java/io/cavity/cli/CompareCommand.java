package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.Comparison;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.model.Trainer;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.pages.Shown;
import io.cavity.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Set methods and kernels side by side on the same rows.",
    footer = "cavity compare datasets/sonar-train.csv --test datasets/sonar-test.csv --baselines")
final class CompareCommand implements Action {
  @Parameters(paramLabel = "TRAIN", description = "The labelled table; - is standard input.")
  Path train = Path.of("");

  @Option(names = "--test", paramLabel = "FILE", description = "A labelled table to compare on.")
  @Nullable Path test;

  @Option(names = "--folds", paramLabel = "K", description = "Compare by cross-validation instead.")
  @Nullable Integer folds;

  @Option(
      names = "--methods",
      paramLabel = "NAME",
      split = ",",
      description = "Default: tap,naive.")
  @Nullable List<Method> methods;

  @Option(
      names = "--kernels",
      paramLabel = "FORMULA",
      split = ",",
      description = "Default: rbf,committee.")
  @Nullable List<String> kernels;

  @Option(names = "--shared", description = "Run every method at TAP's hyperparameters.")
  boolean shared;

  @Option(
      names = "--baselines",
      description = "Add a tuned SVM, logistic regression and random forest.")
  boolean baselines;

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin ModelFlags modelFlags = ModelFlags.fitting(List.of(Options.GROUP, Options.TIME));
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    requireNotBoth(test, "test", folds, "folds");
    Trainer trainer = modelFlags.checked().progress(console.progressWithWarnings());
    Settings settings = trainer.settings();
    Optional<Method> method = settings.given(Options.METHOD_NAME).map(name -> trainer.method());
    List<String> formulas =
        oneOrMany(
            settings.given(Options.KERNEL_NAME), "kernel", kernels, List.of("rbf", "committee"));
    boolean holds = settings.given(Keys.HELD).isPresent();
    requireNotBoth(holds ? "" : null, "hold", kernels, "kernels");
    Comparer comparer =
        new Comparer(
            trainer,
            oneOrMany(method, "method", methods, Comparer.USUAL_METHODS),
            holds
                ? List.of(trainer.plan().kernel())
                : trainer
                    .plan()
                    .atDegree(formulas.stream().distinct().map(KernelFormula::parse).toList()),
            shared,
            baselines);

    output.deliver(Shown.of(compare(comparer, reading.read(train))), console);
  }

  private Comparison compare(Comparer comparer, Table table) {
    if (test != null) {
      return comparer.test(table, reading.read(test, table));
    }
    return folds == null ? comparer.compare(table) : comparer.crossValidate(table, folds);
  }

  private static <T> List<T> oneOrMany(
      Optional<T> one, String option, @Nullable List<T> many, List<T> otherwise) {
    requireNotBoth(one.orElse(null), option, many, option + "s");
    return one.map(List::of).orElse(many != null ? many : otherwise);
  }

  private static void requireNotBoth(
      @Nullable Object first, String firstName, @Nullable Object second, String secondName) {
    if (first != null && second != null) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Give {%s} or {%s}, not both.", firstName, secondName);
    }
  }
}
