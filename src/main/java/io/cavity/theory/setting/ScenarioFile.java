package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.numerics.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads a scenario file, one JSON object at a time, and tells its faults by key. */
public record ScenarioFile(Json json) {
  private static final String KEYS =
      "name, clusters, gaussian, rho, T, eta, activation, loss, penalty, lambda, a, train_a, lambda_a, b, train_b, starts, random_starts";

  /** Logistic regression with a bias on two Gaussian clusters, where +1 has this share. */
  public static Scenario twoClusters(double pPlus) {
    Json keys = Json.object().put("loss", "logistic");
    List<double[][]> start = List.<double[][]>of(new double[][] {{0.5}});
    SpikedData data = SpikedData.twoClusters(1, 0.5, pPlus);
    return new Scenario("two-clusters", data, new ScenarioFile(keys).network(), start, 0);
  }

  /** Reads a scenario file, as docs/methods/replica.md describes it. */
  public static Scenario read(Path file) {
    Place place = Place.in(file);
    try (InputStream in = Files.newInputStream(file)) {
      String name = String.valueOf(file.getFileName()).replaceFirst("\\.json$", "");
      return of(JsonText.read(in), KEYS).scenario(name);
    } catch (NoSuchFileException e) {
      throw new InputException(
          Notice.of(Code.NO_SUCH_FILE, "There is no scenario file %s.", place), e);
    } catch (IOException | Json.Malformed e) {
      Code code = e instanceof IOException ? Code.UNREADABLE_FILE : Code.DAMAGED_FILE;
      throw new InputException(
          Notice.of(code, "Cannot read the scenario %s: %s.", place, e.getMessage()), e);
    } catch (InputException e) {
      String byKey = e.notice().text((setting, value) -> setting);
      throw new InputException(Notice.of(e.notice().code(), "%s: %s", place, byKey), e);
    }
  }

  private static ScenarioFile of(Json json, String known) {
    if (!(json instanceof Json.Fields fields)) {
      throw new Json.Malformed("expected an object with " + known);
    }
    for (String key : fields.keys()) {
      if (!List.of(known.split(", ", -1)).contains(key)) {
        throw new Json.Malformed("\"" + key + "\" is not one of " + known);
      }
    }
    return new ScenarioFile(json);
  }

  private Scenario scenario(String fileName) {
    Optional<GaussianLatent> gaussian = find("gaussian", ScenarioFile::gaussian);
    Json.Malformed.unless(
        gaussian.isEmpty() || json.find("clusters").isEmpty(),
        "give \"clusters\" or \"gaussian\", not both");
    List<Cluster> clusters =
        gaussian
            .map(GaussianLatent::nodes)
            .orElseGet(() -> get("clusters", list -> list.items(ScenarioFile::cluster)));
    int spikes = clusters.isEmpty() ? 1 : clusters.get(0).latent().length;
    double[][] identity = Vectors.rows(spikes, i -> Vectors.of(spikes, j -> i == j ? 1 : 0));
    SpikedData data =
        new SpikedData(
            clusters,
            find("rho", value -> vector(value, spikes)).orElse(Vectors.of(spikes, s -> 1)),
            find("T", ScenarioFile::matrix).orElse(identity),
            find("eta", Json::number).orElse(0.5),
            gaussian);
    TwoLayerNetwork network = network();
    List<double[][]> starts =
        find("starts", list -> list.items(ScenarioFile::matrix)).orElse(List.of());
    int usual = starts.isEmpty() ? Scenario.of(data, network).randomStarts() : 0;
    String name = find("name", Json::text).orElse(fileName);
    int randomStarts = find("random_starts", Json::integer).orElse(usual);
    return new Scenario(name, data, network, starts, randomStarts);
  }

  private TwoLayerNetwork network() {
    double[] a = find("a", value -> vector(value, 1)).orElse(new double[] {1});
    return new TwoLayerNetwork(
        Activation.named(find("activation", Json::text).orElse("linear")),
        Loss.named(find("loss", Json::text).orElse("square")),
        Penalty.named(find("penalty", Json::text).orElse("l2")),
        find("lambda", Json::number).orElse(0.1),
        a,
        find("train_a", Json::flag).orElse(false),
        find("lambda_a", Json::number).orElse(0.0),
        find("b", value -> vector(value, a.length)).orElse(new double[a.length]),
        find("train_b", Json::flag).orElse(true));
  }

  private static Cluster cluster(Json json) {
    ScenarioFile cluster = of(json, "c, y, p");
    return new Cluster(
        cluster.get("c", value -> vector(value, 1)),
        cluster.get("y", Json::number),
        cluster.get("p", Json::number));
  }

  private static GaussianLatent gaussian(Json json) {
    ScenarioFile law = of(json, "teacher, y");
    return new GaussianLatent(
        law.get("teacher", value -> vector(value, 1)),
        law.get("y", name -> name.constant(GaussianLatent.Rule.values())));
  }

  /** One number stands for so many of it. */
  private static double[] vector(Json json, int copies) {
    return json instanceof Json.Numeral ? Vectors.of(copies, i -> json.number()) : json.numbers();
  }

  private static double[][] matrix(Json json) {
    return json.items(Json::numbers).toArray(double[][]::new);
  }

  private <T> T get(String key, Function<Json, T> convert) {
    return find(key, convert).orElseThrow(() -> new Json.Malformed("\"" + key + "\" is missing"));
  }

  private <T> Optional<T> find(String key, Function<Json, T> convert) {
    try {
      return json.find(key).map(convert);
    } catch (Json.Malformed e) {
      throw new Json.Malformed("in \"" + key + "\", " + e.getMessage());
    }
  }
}
