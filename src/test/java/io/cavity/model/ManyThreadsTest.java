package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.inference.Method;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManyThreadsTest {
  private static final int THREADS = 8;
  private static final Table IRIS = Tables.read(Path.of("datasets/iris.csv"));
  private static final Table FIRST = IRIS.rows(IntStream.range(0, 50).map(i -> 3 * i).toArray());
  private static final Table MORE = IRIS.rows(IntStream.range(0, 15).map(i -> 9 * i + 1).toArray());

  @TempDir Path folder;

  /** The shared model is unused until the threads start, so they race for its lazy parts too. */
  @ParameterizedTest
  @CsvSource({"TAP,rbf", "TAP,perceptron", "NAIVE,rbf", "ENSEMBLE,rbf", "ONLINE,rbf", "SPARSE,rbf"})
  void aSharedModelGivesEveryThreadTheAnswersOfOne(Method method, String kernel) throws Exception {
    Trainer trainer =
        Trainer.defaults().basis(20).switchedTo(method).kernel(kernel).tune(Criterion.NONE);
    List<String> alone = answers(trainer.fit(FIRST));
    Classifier shared = trainer.fit(FIRST);
    CyclicBarrier together = new CyclicBarrier(THREADS);
    Callable<List<String>> use =
        () -> {
          together.await();
          return answers(shared);
        };
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<List<String>> answer : pool.invokeAll(Collections.nCopies(2 * THREADS, use))) {
        assertThat(answer.get()).isEqualTo(alone);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  /** All threads save to one file. */
  private List<String> answers(Classifier model) throws IOException {
    Path file = folder.resolve("model");
    String before = probabilities(model);
    String updated = probabilities(model.update(MORE));
    model.save(file);
    return List.of(before, updated, Files.readString(file), probabilities(model));
  }

  private static String probabilities(Classifier model) {
    Predictions predictions = model.predict(IRIS);
    return Arrays.deepToString(
        IntStream.range(0, predictions.size()).mapToObj(predictions::probabilities).toArray());
  }
}
