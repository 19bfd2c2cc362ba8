package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.evaluation.Comparer;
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
  Optional<Path> test = Optional.empty();

  @Option(names = "--folds", paramLabel = "K", description = "Compare by cross-validation instead.")
  Optional<Integer> folds = Optional.empty();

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
      description = "Default: auto,rbf,committee.")
  @Nullable List<String> kernels;

  @Option(names = "--shared", description = "Run every method at TAP's hyperparameters.")
  boolean shared;

  @Option(
      names = "--baselines",
      description =
          "Add a tuned random forest and boosted trees, with an SVM and logistic regression, or ridge for a number.")
  boolean baselines;

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin ModelFlags modelFlags = ModelFlags.fitting(List.of(Options.GROUP, Options.TIME));
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    refuseBoth(test.isPresent() && folds.isPresent(), "test", "folds");
    Trainer trainer = modelFlags.checked().progress(console);
    Settings settings = trainer.settings();
    Optional<Method> method = settings.given(Options.METHOD_NAME).map(name -> trainer.method());
    List<String> usual =
        Comparer.usualKernels(trainer).stream().map(KernelFormula::toString).toList();
    List<String> formulas =
        oneOrMany(settings.given(Options.KERNEL_NAME), "kernel", kernels, usual);
    boolean holds = settings.given(Keys.HELD).isPresent();
    refuseBoth(holds && kernels != null, "hold", "kernels");
    List<Method> chosen = oneOrMany(method, "method", methods, Comparer.USUAL_METHODS);
    List<KernelFormula> named = formulas.stream().distinct().map(KernelFormula::parse).toList();
    List<KernelFormula> used =
        holds ? List.of(trainer.plan().kernel()) : trainer.plan().atDegree(named);
    Comparer comparer = new Comparer(trainer, chosen, used, shared, baselines);
    Table table = reading.read(train);
    output.deliver(
        Shown.of(comparer.run(table, test.map(file -> reading.read(file, table)), folds)), console);
  }

  private static <T> List<T> oneOrMany(
      Optional<T> one, String option, @Nullable List<T> many, List<T> otherwise) {
    refuseBoth(one.isPresent() && many != null, option, option + "s");
    return one.map(List::of).orElse(many != null ? many : otherwise);
  }

  private static void refuseBoth(boolean areGiven, String first, String second) {
    if (areGiven) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Give {%s} or {%s}, not both.", first, second);
    }
  }
}
