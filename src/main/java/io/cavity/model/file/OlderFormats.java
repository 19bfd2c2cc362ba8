package io.cavity.model.file;

import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.kernel.CovarianceFunction;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.kernel.StatefulKernel;
import io.cavity.likelihood.Probit;
import io.cavity.model.state.FittedModel;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Between the present form of a model and that of Cavity 0.1.0, which had plain warnings, one link,
 * and no state but degrees.
 */
final class OlderFormats {
  private OlderFormats() {}

  /** Adds, in place, what a file of that release lacks. */
  static void complete(Json model) {
    Json.Fields kernel = model.get("kernel").fields();
    if (kernel.find("link").isPresent()) {
      return;
    }
    Iterator<Json> degrees = kernel.get("degrees").items().iterator();
    Function<Kernel, Json> state =
        term ->
            Kernels.degree(term).isPresent() && degrees.hasNext()
                ? Json.object().put("degree", degrees.next())
                : Json.object();
    kernel.put(
        "states", Json.of(KernelFormula.parse(kernel.get("formula").text()).kernels(), state));
    kernel.put("link", Probit.USUAL.name()).put("probes", new double[0]);
    kernel.get("hyperparameters").items().forEach(h -> h.fields().put("kind", h.get("name")));

    Json.Fields origin = model.get("origin").fields();
    Json.Fields options = Json.object().put("seed", origin.get("seed"));
    options.put("tolerance", Double.toString(origin.get("tolerance").number()));
    options.put("max-iterations", Integer.toString(origin.get("max_iterations").integer()));
    model.fields().put("options", options);
    List<Notice> notices = NoticeTexts.behind(origin.get("warnings").items(Json::text));
    origin.put("notices", Json.of(notices, NoticeJson::saved));
  }

  /** A model as it is written now, with its keys in the order of the release that wrote a file. */
  static Json patternFor(Json file, Json now) {
    if (file.get("kernel").find("link").isEmpty()) {
      Json kernel = now.get("kernel");
      now.fields()
          .put(
              "kernel",
              Json.object()
                  .put("formula", kernel.get("formula"))
                  .put("degrees", kernel.get("degrees"))
                  .putAll(kernel));
    }
    return now;
  }

  /**
   * Adds, in place, what that release needs to read a model, and says whether it would read it
   * rightly.
   */
  static boolean keepReadable(Json model, FittedModel fitted) {
    Hyperparameters values = fitted.hyperparameters();
    IntStream degrees =
        values.kernel().kernels().stream().flatMapToInt(k -> Kernels.degree(k).stream());
    model.get("kernel").fields().put("degrees", degrees.asDoubleStream().toArray());
    model.get("origin").fields().put("warnings", fitted.origin().warnings());
    return EnumSet.range(Method.TAP, Method.SPARSE).contains(fitted.origin().method())
        && Set.of("tolerance", "max-iterations", "seed")
            .containsAll(fitted.options().fields().keys())
        && fitted.origin().criterion() != Criterion.LOO_ERRORS
        && !fitted.encoding().isBeyondVersion2()
        && fitted.decision().isUsual()
        && !fitted.kept().isWeighted()
        && values.likelihood() instanceof Probit
        && values.kernel().kernels().stream()
            .allMatch(
                k ->
                    Kernels.degree(k).isPresent()
                        || !(k instanceof StatefulKernel || k instanceof CovarianceFunction));
  }
}
