package io.cavity.file;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Probit;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * Brings up to date a model of Cavity 0.1.0, which had plain warnings, one link, and no state but
 * degrees.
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
    List<Notice> notices =
        origin.get("warnings").items(text -> Notice.of(Code.OTHER, "%s", text.text()));
    origin.put("notices", Json.of(notices, NoticeJson::saved));
  }
}
