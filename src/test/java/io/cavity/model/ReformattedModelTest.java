package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.linalg.Backend;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A model file opens in any layout and order of its keys, but not with any value changed. */
class ReformattedModelTest {
  static List<String> files() throws IOException {
    List<String> files = new ArrayList<>();
    for (String folder : List.of("models", "released/0.1.0/models")) {
      try (Stream<Path> saved = Files.list(Path.of("src/test/resources", folder))) {
        for (Path file :
            saved
                .filter(
                    file ->
                        file.toString()
                            .matches(".*(tap|sparse|online|iris|mixed|sum|naive)[^/]*\\.cavity"))
                .sorted()
                .toList()) {
          files.add(Files.readString(file));
        }
      }
    }
    for (Method method : List.of(Method.TAP, Method.ONLINE)) {
      StringWriter text = new StringWriter();
      Trainer.defaults()
          .method(method)
          .tolerance(1e-5)
          .seed(3)
          .fit(Samples.slice(Samples.dataset("crabs"), 30, 70), "sex")
          .write(text);
      files.add(text.toString());
    }
    return files;
  }

  private static Json rebuilt(Json json, Random random, UnaryOperator<Json> leaf) {
    if (json instanceof Json.Fields fields) {
      List<String> keys = new ArrayList<>(fields.keys());
      Collections.shuffle(keys, random);
      Json.Fields shuffled = Json.object();
      keys.forEach(key -> shuffled.put(key, rebuilt(fields.get(key), random, leaf)));
      return shuffled;
    }
    return json instanceof Json.Items items
        ? Json.of(items.values(), item -> rebuilt(item, random, leaf))
        : leaf.apply(json);
  }

  private static Classifier open(Json json) {
    return Classifier.read(
        new ByteArrayInputStream(JsonText.of(json).getBytes(StandardCharsets.UTF_8)),
        "model",
        Backend.AUTO,
        1);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("files")
  void theOrderOfKeysIsFreeAndEveryNumberIsNot(String text) {
    Json saved = JsonText.read(text);
    Random random = new Random(text.length());
    int[] numbers = {0};
    Json shuffled =
        rebuilt(
            saved,
            random,
            leaf -> {
              numbers[0] += leaf instanceof Json.Numeral ? 1 : 0;
              return leaf;
            });
    assertThat(open(shuffled).logEvidence()).isEqualTo(open(saved).logEvidence());
    for (int trial = 0; trial < 5; trial++) {
      int[] left = {random.nextInt(numbers[0])};
      Json changed =
          rebuilt(
              saved,
              random,
              leaf ->
                  leaf instanceof Json.Numeral && left[0]-- == 0
                      ? new Json.Numeral(leaf.number() + 2.5)
                      : leaf);
      assertThatThrownBy(() -> open(changed)).hasMessageContaining("damaged");
    }
  }
}
