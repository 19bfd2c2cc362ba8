package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.linalg.Backend;
import io.cavity.model.Models;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every model that a release saved opens whole. Beside each lie a release's answers from it, for
 * the tables in its folder; the script {@code save} there says how they are made.
 */
class StoredModelsTest {
  /** Of show's keys, those that describe the table are free to say less. */
  private static final String OF_THE_TABLE = "show\\.(encoding|suspects\\.(id|place)).*";

  @TempDir Path folder;

  static List<Path> models() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/models"))) {
      return files.filter(file -> file.toString().endsWith(".cavity")).sorted().toList();
    }
  }

  @Test
  void everyReleasedVersionIsStored() throws IOException {
    Set<Integer> versions = new HashSet<>();
    for (Path model : models()) {
      versions.add(JsonText.read(Files.readString(model)).get("version").integer());
    }
    assertThat(versions).contains(1, 2, 3, 4);
  }

  @ParameterizedTest
  @MethodSource("models")
  void asSaved(Path stored) throws IOException {
    assertAnswersAsItsRelease(stored, Files.readString(stored));
  }

  @ParameterizedTest
  @MethodSource("models")
  void withItsKeysSortedAndIndented(Path stored) throws IOException {
    Json sorted = reordered(Files.readString(stored), Collections::sort);
    assertAnswersAsItsRelease(stored, JsonText.of(sorted).replace("\":[", "\" :\r\n\t[ "));
  }

  @ParameterizedTest
  @MethodSource("models")
  void savedAgainAsVersion4(Path stored) throws IOException {
    Json again = reordered(savedAgain(stored), keys -> keys.sort(Comparator.reverseOrder()));
    assertThat(again.get("version").integer()).isEqualTo(4);
    assertAnswersAsItsRelease(stored, JsonText.of(again));
  }

  private void assertAnswersAsItsRelease(Path stored, String text) throws IOException {
    Path model = Files.writeString(folder.resolve("model.cavity"), text);
    Path updated = folder.resolve("updated.cavity");
    Path more = stored.resolveSibling("more.csv");
    cavity("update %s %s --out %s --no-retune", model, more, updated).succeeded();
    Results now =
        new Results()
            .addCsv("predict", predict(model, stored.resolveSibling("rows.csv")))
            .addJson("show", cavity("show %s --json", model).json())
            .addCsv("update", predict(updated, more));

    Results predicted = new Results().addCsv("predict", beside(stored, ".csv"));
    assertThat(predicted.differences(now, 1e-10)).isEmpty();
    Results derived =
        new Results()
            .addJson("show", JsonText.read(beside(stored, ".json")))
            .addCsv("update", beside(stored, ".updated.csv"))
            .only(key -> !key.matches(OF_THE_TABLE));
    assertThat(derived.differences(now, 1e-6)).isEmpty();
    assertThat(cavity("show %s", model).succeeded().out()).contains("log evidence");
  }

  private static String predict(Path model, Path table) {
    return cavity("predict %s %s", model, table).succeeded().out();
  }

  private static String beside(Path stored, String ending) throws IOException {
    String text = Files.readString(Path.of(stored.toString().replace(".cavity", ending)));
    assertThat(text).containsAnyOf(",predicted", "log_evidence");
    return text;
  }

  /** One value under each key is changed in turn. */
  @ParameterizedTest
  @MethodSource("models")
  void theOrderOfKeysIsFreeAndNoValueIs(Path stored) throws IOException {
    Random random = new Random(0);
    for (String text : List.of(Files.readString(stored), savedAgain(stored))) {
      Json shuffled = reordered(text, keys -> Collections.shuffle(keys, random));
      assertThat(open(shuffled).logEvidence()).isEqualTo(open(JsonText.read(text)).logEvidence());

      Set<String> changed = new HashSet<>(Set.of(".format", ".version"));
      for (Json damaged = withOneMoreChange(shuffled, changed);
          !JsonText.of(damaged).equals(JsonText.of(shuffled));
          damaged = withOneMoreChange(shuffled, changed)) {
        Json file = damaged;
        assertThatThrownBy(() -> open(file))
            .isInstanceOfSatisfying(
                InputException.class,
                e -> assertThat(e.notice().code()).isEqualTo(Code.DAMAGED_FILE));
      }
      assertThat(changed).contains(".crc32", ".model.fields.log_evidence", ".model.origin.source");
    }
  }

  private static Json withOneMoreChange(Json json, Set<String> changed) {
    int before = changed.size();
    return rebuilt(
        json,
        "",
        keys -> {},
        (path, leaf) -> changed.size() == before && changed.add(path) ? other(leaf) : leaf);
  }

  private static Json other(Json leaf) {
    if (leaf instanceof Json.Numeral) {
      return new Json.Numeral(leaf.number() + 1e-9 * Math.max(1, Math.abs(leaf.number())));
    }
    return leaf instanceof Json.Flag ? new Json.Flag(!leaf.flag()) : new Json.Text(leaf.text() + 0);
  }

  private static String savedAgain(Path stored) throws IOException {
    StringWriter text = new StringWriter();
    ModelFile.write(text, open(JsonText.read(Files.readString(stored))));
    return text.toString();
  }

  private static Model open(Json json) {
    byte[] bytes = JsonText.of(json).getBytes(UTF_8);
    return Models.read(new ByteArrayInputStream(bytes), "model", Backend.AUTO, 1);
  }

  private static Json reordered(String text, Consumer<List<String>> order) {
    return rebuilt(JsonText.read(text), "", order, (path, leaf) -> leaf);
  }

  private static Json rebuilt(
      Json json, String path, Consumer<List<String>> order, BiFunction<String, Json, Json> leaf) {
    if (json instanceof Json.Fields fields) {
      List<String> keys = new ArrayList<>(fields.keys());
      order.accept(keys);
      Json.Fields copy = Json.object();
      keys.forEach(key -> copy.put(key, rebuilt(fields.get(key), path + "." + key, order, leaf)));
      return copy;
    }
    return json instanceof Json.Items items
        ? Json.of(items.values(), item -> rebuilt(item, path, order, leaf))
        : leaf.apply(path, json);
  }
}
