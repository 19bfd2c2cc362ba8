package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.explain.Explainer;
import io.cavity.model.Classifier;
import io.cavity.pages.Shown;
import io.cavity.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Say why each row gets its probability, or what each column does.",
    footer = "cavity explain pima.cavity --report effects.html")
final class ExplainCommand implements Action {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DATA",
      description = "Rows to explain; - is standard input. Without it, the model is explained.")
  @Nullable Path data;

  @Option(names = "--id", paramLabel = "COLUMN", description = "Name the rows by this column too.")
  @Nullable String id;

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin DecisionFlags deciding = new DecisionFlags();
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  @Override
  public void run(Console console) throws IOException {
    if (data == null && id != null) {
      throw new InputException(
          Code.UNUSED_SETTING, "{id} names the rows of a table, and none was given.");
    }
    Classifier model = deciding.applyTo(machine.load(modelFile));
    Explainer explainer = Explainer.of(model).progress(console.progress());
    console.warn(explainer.notices());
    output.deliver(
        data == null
            ? Shown.ofEffects(model, explainer.effects(), console.notices())
            : rows(model, explainer, reading.read(data, model.model()), console),
        console);
  }

  private Shown rows(Classifier model, Explainer explainer, Table table, Console console) {
    Optional<String> idColumn = Optional.ofNullable(id).map(table::column);
    console.warn(model.predict(table).notices());
    console.warn(model.drift(table).notice().stream().toList());
    return Shown.ofRows(explainer.explain(table), table, idColumn, console.notices());
  }
}
