package io.cavity.model;

import io.cavity.io.Json;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.tuning.Columns;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameters;
import java.util.Iterator;

/** The kernel and its numbers in a model file. Kernels go by name, never by class. */
final class HyperparameterJson {
  private HyperparameterJson() {}

  static Json write(Hyperparameters settings) {
    double[] degrees =
        settings.kernel().kernels().stream()
            .flatMapToInt(k -> Kernels.degree(k).stream())
            .asDoubleStream()
            .toArray();
    return Json.object()
        .put("formula", settings.kernel().toString())
        .put("degrees", degrees)
        .put("hyperparameters", Json.of(settings.all(), HyperparameterJson::write));
  }

  private static Json write(Hyperparameter h) {
    Json.Fields json = Json.object().put("name", h.kind().toString()).put("term", h.term());
    h.column().ifPresent(column -> json.put("column", column));
    return json.put("value", h.value()).put("status", h.status().toString());
  }

  static Hyperparameters read(Json json, Columns columns) {
    Iterator<Json> degrees = json.get("degrees").items().iterator();
    KernelFormula formula =
        KernelFormula.parse(json.get("formula").text(), name -> kernel(name, degrees));
    Hyperparameters settings =
        new Hyperparameters(
            formula, json.get("hyperparameters").items(HyperparameterJson::readOne));
    for (Kind kind : Kind.values()) {
      for (int term = 0; term < (kind.belongsToTerm() ? formula.kernels().size() : 1); term++) {
        int count = settings.of(kind, term).size();
        ModelJson.require(
            count == 1 || (kind == Kind.LENGTH_SCALE && count == columns.names().size()),
            "it has " + count + " values of " + kind);
      }
    }
    return settings;
  }

  private static Kernel kernel(String name, Iterator<Json> degrees) {
    Kernel kernel = Kernels.named(name);
    if (Kernels.degree(kernel).isEmpty()) {
      return kernel;
    }
    ModelJson.require(degrees.hasNext(), "a polynomial has no degree");
    return Kernels.polynomial(degrees.next().integer());
  }

  private static Hyperparameter readOne(Json json) {
    return new Hyperparameter(
        json.get("name").constant(Kind.values()),
        json.get("term").integer(),
        json.find("column").map(Json::text),
        json.get("value").number(),
        json.get("status").constant(Hyperparameter.Status.values()));
  }
}
