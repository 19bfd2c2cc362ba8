package io.cavity.model;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.likelihood.quantity.GradeCuts;
import io.cavity.likelihood.quantity.Link;
import io.cavity.targets.Target;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses the likelihood of grades, and the link that goes with any likelihood of classes. */
final class ClassLinks {
  private ClassLinks() {}

  /** A model's own, which an update gives back, is made anew for the grades as they are now. */
  static GradeCuts ofGrades(Target.Wishes wishes, List<String> grades) {
    double[] edges = GradeScale.of(grades).edges();
    ObservationModel given = wishes.given().orElse(null);
    if (given instanceof GradeCuts earlier) {
      return earlier.among(edges);
    }
    if (given instanceof Signs signs && signs.link() instanceof Probit) {
      return GradeCuts.probit(edges);
    }
    if (given != null || wishes.link().orElse(Link.INTERVAL) != Link.INTERVAL) {
      throw wishes.refusal("grades");
    }
    return GradeCuts.usual(edges, wishes.tunesNoise());
  }

  /** Adds what its parameters do not say to a model file. */
  static void write(GradeCuts likelihood, Json.Fields model) {
    double[] late = likelihood.late().keySet().stream().mapToDouble(y -> y).sorted().toArray();
    model.put(
        "grades",
        Json.object()
            .put("edges", likelihood.edges())
            .put("late_edges", late)
            .put("late_places", Arrays.stream(late).map(likelihood.late()::get).toArray())
            .put("noise_may_vary", likelihood.hasNoiseField()));
  }

  static GradeCuts read(String name, Json model) {
    Json json = model.get("grades");
    double[] edges = json.get("edges").numbers();
    Json.Malformed.unless(
        IntStream.range(1, edges.length).allMatch(j -> edges[j] > edges[j - 1]),
        "the grades' edges do not rise");
    double[] late = json.get("late_edges").numbers();
    double[] places = json.list("late_places", late.length).numbers();
    Map<Double, Double> placed = new HashMap<>();
    IntStream.range(0, late.length).forEach(j -> placed.put(late[j], places[j]));
    GradeCuts tuned =
        name.equals(Probit.USUAL.name())
            ? GradeCuts.probit(edges)
            : GradeCuts.usual(edges, json.get("noise_may_vary").flag());
    return tuned.withLate(placed);
  }

  static ClassLink of(ObservationModel likelihood, List<String> classes) {
    return likelihood instanceof GradeCuts cuts
        ? new GradeLink(cuts, GradeScale.of(classes))
        : new SignLink(Signs.linkOf(likelihood), classes.size());
  }

  /** The same, with a warning of grades that came after the cuts were tuned. */
  static ClassLink of(ObservationModel likelihood, List<String> classes, List<Notice> notices) {
    if (likelihood instanceof GradeCuts cuts && cuts.crowds(GradeScale.of(classes).points())) {
      notices.add(
          Notice.of(
              Code.NOT_TUNED,
              "Some grades came after the cuts were tuned, so their cuts were placed among the others'. To tune them, fit again on all rows, or list every grade from the start with {grades}."));
    }
    return of(likelihood, classes);
  }
}
