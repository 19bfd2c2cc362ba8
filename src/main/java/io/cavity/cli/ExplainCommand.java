package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.fit.Model;
import io.cavity.model.Models;
import io.cavity.pages.Shown;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Say why each row gets its prediction, or what each column does.",
    footer = "cavity explain pima.cavity --report effects.html")
final class ExplainCommand implements Action {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DATA",
      description = "Rows to explain; - is standard input. Without it, the model is explained.")
  Optional<Path> data = Optional.empty();

  @Option(names = "--id", paramLabel = "COLUMN", description = "Name the rows by this column too.")
  Optional<String> id = Optional.empty();

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin ModelFlags modelFlags = new ModelFlags(Models.ANSWERING);
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    if (data.isEmpty() && id.isPresent()) {
      throw new InputException(
          Code.UNUSED_SETTING, "{id} names the rows of a table, and none was given.");
    }
    Model model = modelFlags.load(modelFile);
    Shown shown =
        data.isEmpty()
            ? Shown.ofEffects(model, console)
            : Shown.ofRows(model, reading.read(data.get(), model), id, console);
    output.deliver(shown, console);
  }
}
