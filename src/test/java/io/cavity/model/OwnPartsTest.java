package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import example.Lopsided;
import example.SoftQuadratic;
import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.PlugIns;
import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.fit.Origin;
import io.cavity.inference.Method;
import io.cavity.inference.Posterior;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.RadialKernel;
import io.cavity.numerics.Normal;
import io.cavity.pages.FitResult;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Hyperparameters;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A kernel and two likelihoods that the library knows nothing of, each in one file, through the
 * whole life of a model.
 */
class OwnPartsTest {
  private static final Table PIMA = dataset("pima-train");
  private static final Table NEW_ROWS = dataset("pima-test");
  private static final Trainer OWN =
      Trainer.defaults().kernel("soft-quadratic").likelihood(new Lopsided());

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LAPLACE")
  void everyMethodTunesSavesLoadsAndUpdatesThem(Method method) throws IOException {
    Classifier model =
        (method.isDense() ? OWN : OWN.basis(40))
            .samples(2000)
            .switchedTo(method)
            .kernel("soft-quadratic+perceptron")
            .fit(PIMA);
    Classifier loaded = savedAndLoaded(model);

    assertThat(model.hyperparameters().all())
        .extracting(Hyperparameter::name)
        .containsExactly(
            "length_scale",
            "tail",
            "variance",
            "length_scale",
            "variance",
            "bias",
            "false_yes",
            "false_no");
    assertThat(model.hyperparameters().all()).allMatch(h -> h.status() == Status.TUNED);
    assertThat(model.test(NEW_ROWS).logLoss()).isLessThan(0.5);
    assertThat(loaded.hyperparameters().all()).isEqualTo(model.hyperparameters().all());
    assertThat(FitResult.of(loaded).json())
        .isEqualTo(FitResult.of(model).json())
        .contains("\"link\":\"lopsided\"", "\"tail\":", "\"false_no\":");
    assertSameProbabilities(loaded, model, NEW_ROWS, 0);
    assertSameProbabilities(
        loaded.update(slice(NEW_ROWS, 0, 30)), model.update(slice(NEW_ROWS, 0, 30)), PIMA, 1e-4);
    assertThat(Files.readString(folder.resolve("model"))).doesNotContain("example.");
  }

  @Test
  void tuningEndsAtTheMaximumInTheirOwnParameters() {
    Trainer trainer = OWN.tolerance(1e-7);
    Hyperparameters best = trainer.fit(PIMA).hyperparameters();
    Trainer held =
        trainer.lengthScale(best.lengthScale()).variance(best.variance()).bias(best.bias());
    ToDoubleFunction<double[]> posterior =
        x -> {
          double evidence =
              held.parameter("tail", x[0])
                  .parameter("false_yes", x[1])
                  .parameter("false_no", x[2])
                  .fit(PIMA)
                  .logEvidence();
          DoubleUnaryOperator logit =
              rate -> Math.log(2 * rate / (1 - 2 * rate)) - Math.log(0.04 / 0.96);
          return evidence
              - (Math.pow(Math.log(x[0]), 2)
                      + Math.pow(logit.applyAsDouble(x[1]), 2)
                      + Math.pow(logit.applyAsDouble(x[2]), 2))
                  / 8;
        };
    double[] found = {best.value("tail"), best.value("false_yes"), best.value("false_no")};

    for (int move = 0; move < 6; move++) {
      double[] beside = found.clone();
      beside[move / 2] *= move % 2 == 0 ? 1.1 : 1 / 1.1;
      assertThat(posterior.applyAsDouble(beside)).isLessThan(posterior.applyAsDouble(found));
    }
  }

  @Test
  void theLikelihoodFindsWhichWayTheLabelsAreWrong() {
    double[][] x = Samples.gaussianRows(500, 2, 1);
    Random random = new Random(2);
    int[] y =
        Arrays.stream(Samples.labels(x, 0, 3))
            .map(label -> random.nextDouble() < 0.25 ? -1 : label)
            .toArray();

    Hyperparameters found =
        Trainer.defaults().likelihood(new Lopsided()).fit(x, y).hyperparameters();

    assertThat(found.value("false_no")).isCloseTo(0.25, within(0.06));
    assertThat(found.value("false_yes")).isLessThan(0.02);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "EXACT")
  void atEqualRatesTheLikelihoodIsTheProbitWithFlips(Method method) {
    Trainer fixed =
        Trainer.defaults().samples(2000).switchedTo(method).tune(Criterion.NONE).tolerance(1e-9);
    Table iris = Samples.shuffled(dataset("iris"), 1);

    assertSameProbabilities(
        fixed.likelihood(new Lopsided(0.05, 0.05)).fit(iris),
        fixed.flip(0.05).fit(iris),
        iris,
        1e-7);
  }

  @Test
  void underTheLogitTapIsCloseToExactIntegration() {
    double correlation = Math.exp(-0.5);
    double evidence = 0;
    for (int point = 0; point < 201 * 201; point++) {
      int across = point % 201;
      int down = point / 201;
      double first = (across - 100) / 12.0;
      double other = (down - 100) / 12.0;
      double second = correlation * first + Math.sqrt(1 - correlation * correlation) * other;
      evidence +=
          Normal.density(first)
              * Normal.density(other)
              / 144
              / (1 + Math.exp(-2 * first))
              / (1 + Math.exp(2 * second));
    }
    Trainer logit = Samples.PLAIN.variance(4).likelihood(new PlugIns.Logit());

    for (Method method : List.of(Method.TAP, Method.SPARSE)) {
      assertThat(logit.method(method).fit(Samples.column(0, 1), new int[] {1, -1}).logEvidence())
          .isCloseTo(Math.log(evidence), within(5e-4));
    }
  }

  @Test
  void aLinkWithNoParametersIsSavedAndRetuned() {
    Classifier model = Trainer.defaults().likelihood(new PlugIns.Logit()).fit(slice(PIMA, 0, 60));
    Classifier retuned = savedAndLoaded(model).updateAndRetune(slice(PIMA, 60, 100), Progress.NONE);

    assertSameProbabilities(
        retuned,
        Trainer.defaults().likelihood(new PlugIns.Logit()).fit(slice(PIMA, 0, 100)),
        NEW_ROWS,
        1e-4);
    assertThat(FitResult.of(retuned).text())
        .containsPattern("link +logistic")
        .doesNotContain("noise");
  }

  @Test
  void theStateIsLearntWithTheEncodingAndKeptWithIt() {
    Table first = slice(PIMA, 0, 100);
    Table rest = slice(PIMA, 100, 200);
    Classifier model = OWN.fit(first);
    double[] glucose =
        Arrays.stream(model.encoding().encoder().inputs(first))
            .mapToDouble(row -> Math.abs(row[1]))
            .sorted()
            .toArray();
    Trainer held = Trainer.defaults().hold(model.hyperparameters());

    assertThat(sizes(model)[1]).isEqualTo(glucose[50]);
    assertThat(sizes(model.updateWithoutRetuning(rest, Progress.NONE))).isEqualTo(sizes(model));
    assertThat(sizes(held.fit(PIMA, model.encoding()))).isEqualTo(sizes(model));
    assertThat(sizes(held.fit(PIMA))).isEqualTo(sizes(OWN.fit(PIMA))).isNotEqualTo(sizes(model));
    assertThat(sizes(model.updateAndRetune(rest, Progress.NONE)))
        .containsExactly(sizes(held.fit(PIMA)), within(1e-9));
    assertSameProbabilities(held.fit(first), model, NEW_ROWS, 1e-4);
  }

  @Test
  void aNewCategoryLeavesAnOnlineModelsOtherAnswersAlone() {
    Table coloured =
        Tables.of(Samples.column(1, 2, 3, 4, 5, 6, 7))
            .withColumn("colour", List.of("red", "blue", "green", "red", "blue", "green", "pink"))
            .withColumn("y", List.of("a", "a", "b", "a", "b", "b", "a"));
    Trainer online = OWN.method(Method.ONLINE).tune(Criterion.NONE);
    Classifier before = online.fit(slice(coloured, 0, 6));
    Encoding wide = before.encoding().grownBy(coloured, news -> {}).encoding();

    Classifier after = savedAndLoaded(before.update(slice(coloured, 6, 7)));

    assertThat(after.encoding().width()).isGreaterThan(before.encoding().width());
    assertSameProbabilities(
        after, online.hold(before.hyperparameters()).fit(coloured, wide), coloured, 1e-9);
  }

  @Test
  void theyTravelToAnotherProcess() throws Exception {
    Posterior posterior = OWN.fit(slice(PIMA, 0, 50)).posterior();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(posterior.process().covariance());
      out.writeObject(posterior.process().likelihood());
    }
    ToDoubleFunction<Covariance> between =
        k -> k.between(k.point(posterior.rows()[0]), k.point(posterior.rows()[1]));

    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat(between.applyAsDouble((Covariance) in.readObject()))
          .isEqualTo(between.applyAsDouble(posterior.process().covariance()));
      assertThat(in.readObject()).isEqualTo(posterior.process().likelihood());
    }
  }

  @Test
  void aKernelThatWouldLoadAsAnotherIsRefused() {
    RadialKernel impostor =
        new RadialKernel() {
          @Override
          public String name() {
            return "rbf";
          }

          @Override
          public double value(double squaredDistance) {
            return Math.exp(-0.4 * squaredDistance);
          }
        };
    Classifier model = Trainer.defaults().kernel(impostor).fit(slice(PIMA, 0, 50));

    assertRefused(() -> savedAndLoaded(model), Code.BAD_PLUG_IN, "'rbf'");
  }

  @Test
  void aParameterThatNoPartHasIsRefusedWithThoseThatThereAre() {
    assertRefused(
        () -> OWN.noise(2).fit(PIMA),
        Code.UNUSED_SETTING,
        "length_scale, tail, variance, bias, false_yes, false_no");
    assertRefused(
        () -> OWN.tuneParameter("tail").tune(Criterion.NONE).fit(PIMA),
        Code.CONFLICTING_SETTINGS,
        "--parameter tail=auto");
  }

  @Test
  void aValueOrARequestThatMeansNothingIsRefused() {
    assertRefused(
        () -> OWN.parameter("false_yes", 0.9).fit(PIMA),
        Code.BAD_VALUE,
        "false_yes must be at least 0 and below 0.5, not 0.9");
    assertRefused(
        () -> OWN.parameter("tail", -1).fit(PIMA), Code.BAD_VALUE, "tail must be 0 or more");
    assertRefused(() -> OWN.ard(true).fit(PIMA), Code.UNUSED_SETTING, "--ard does not apply");
    assertRefused(
        () -> Trainer.defaults().noise(0).tuneParameter("variance").fit(PIMA),
        Code.CONFLICTING_SETTINGS,
        "cannot be tuned");
  }

  @Test
  void lastingOptionsOutliveTheFileAndAnUpdate() {
    Path file = folder.resolve("model.cavity");
    OWN.tolerance(3e-5).maxIterations(77).seed(Long.MIN_VALUE).fit(PIMA).save(file);

    Origin later = Classifier.load(file).update(NEW_ROWS).origin();

    assertThat(later.tolerance()).isEqualTo(3e-5);
    assertThat(later.maxIterations()).isEqualTo(77);
    assertThat(later.seed()).isEqualTo(Long.MIN_VALUE);
  }

  private static void assertRefused(ThrowingCallable work, Code code, String words) {
    assertThatThrownBy(work)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            InputException.class, e -> assertThat(e.notice().code()).isEqualTo(code));
  }

  private static double[] sizes(Classifier model) {
    return ((SoftQuadratic) model.hyperparameters().kernel().kernels().get(0)).sizes();
  }

  private Classifier savedAndLoaded(Classifier model) {
    model.save(folder.resolve("model"));
    return Classifier.load(folder.resolve("model"));
  }
}
