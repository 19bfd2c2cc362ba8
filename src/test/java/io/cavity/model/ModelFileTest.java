package io.cavity.model;

import static io.cavity.Samples.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.pages.FitResult;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ModelFileTest {
  @TempDir Path folder;

  static Stream<Arguments> fits() {
    Trainer trainer = Trainer.defaults();
    KernelFormula mixed =
        KernelFormula.of(Kernels.polynomial(3)).plus(KernelFormula.parse("laplace*polynomial"));
    return Stream.of(
        Arguments.of(trainer.flip(0.05), "pima-train"),
        Arguments.of(trainer.method(Method.NAIVE).kernel("perceptron").ard(true), "crabs"),
        Arguments.of(trainer.method(Method.ENSEMBLE).kernel(mixed).tune(Criterion.NONE), "crabs"),
        Arguments.of(
            trainer
                .method(Method.ONLINE)
                .inOrder(true)
                .basis(40)
                .classPriors(ClassPriors.balanced()),
            "iris"),
        Arguments.of(trainer.method(Method.SPARSE).basis(20).ard(true), "iris"),
        Arguments.of(trainer.classPriors(ClassPriors.balanced()), "iris"));
  }

  @ParameterizedTest
  @MethodSource("fits")
  void aSavedModelComesBackWhole(Trainer trainer, String data) {
    Table table = dataset(data);
    Classifier model = trainer.fit(table);
    model.save(folder.resolve("first"));
    Classifier loaded = Classifier.load(folder.resolve("first"));
    loaded.save(folder.resolve("second"));

    assertThat(folder.resolve("second")).hasSameBinaryContentAs(folder.resolve("first"));
    assertThat(FitResult.of(loaded).withTest(loaded.test(table)).json())
        .isEqualTo(FitResult.of(model).withTest(model.test(table)).json());
    assertThat(folder.resolve("first")).content().doesNotContain("io.cavity");
  }

  @Test
  void theSizeGrowsWithTheRowsAndNotTheirSquare() throws IOException {
    assertThat((double) Files.size(saved(400)) / Files.size(saved(100))).isBetween(3.0, 4.1);
  }

  private Path saved(int rows) {
    double[][] x = Samples.gaussianRows(rows, 3, 1);
    Path file = folder.resolve(rows + ".cavity");
    Trainer.defaults().tune(Criterion.NONE).fit(x, Samples.labels(x, 0.1, 2)).save(file);
    return file;
  }

  @Test
  void damageIsOneClearError() throws IOException {
    Path file = saved(10);
    String text = Files.readString(file);
    for (int length = 0; length < text.length() - 1; length += 37) {
      assertRefused(file, text.substring(0, length), "damaged");
    }
    assertRefused(file, text.replaceFirst("\"class\":0", "\"class\":1"), "checksum");
    assertRefused(file, text.replaceFirst("\"version\":4", "\"version\":99"), "newer");
    assertRefused(file, text.replace("\"rbf\"", "[]"), "damaged");
    assertRefused(file, "x,y\n1,2\n", "not a Cavity model");
    assertRefused(file, "{\"a\":1}", "not a Cavity model");
    assertThatThrownBy(() -> Classifier.load(folder.resolve("absent")))
        .hasMessageContaining("no model file");
    assertThatThrownBy(() -> Classifier.load(folder)).isInstanceOf(InputException.class);
  }

  private static void assertRefused(Path file, String content, String cause) throws IOException {
    Files.writeString(file, content);
    assertThatThrownBy(() -> Classifier.load(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  @Test
  void reformattingIsNotDamage() throws IOException {
    Path file = saved(10);
    double logEvidence = Classifier.load(file).logEvidence();
    Files.writeString(file, "\uFEFF" + Files.readString(file).replace(",\"", ",\r\n  \""));
    assertThat(Classifier.load(file).logEvidence()).isEqualTo(logEvidence);
  }

  @Test
  void oneModelServesManyThreads() {
    Path file = saved(300);
    double[][] rows = Samples.gaussianRows(600, 3, 5);
    double expected = Classifier.load(file).predict(rows).fieldVariance(599);
    Classifier shared = Classifier.load(file);
    List<Double> answers =
        IntStream.range(0, 16)
            .parallel()
            .mapToObj(i -> shared.predict(rows).fieldVariance(599))
            .toList();
    assertThat(answers).hasSize(16).containsOnly(expected);
  }
}
