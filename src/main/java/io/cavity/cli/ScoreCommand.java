package io.cavity.cli;

import io.cavity.fit.Model;
import io.cavity.model.Drift;
import io.cavity.model.Models;
import io.cavity.pages.HeldOutRows;
import io.cavity.pages.Shown;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "score",
    description = "Test a saved model on labelled rows, and look for drift.",
    footer = "cavity score pima.cavity datasets/pima-test.csv --cost Yes=5 --report score.html")
final class ScoreCommand implements Action {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "A labelled table; - is standard input.")
  Path data = Path.of("");

  @Mixin WeightFlags weights = new WeightFlags();
  @Mixin ReportFlags output = new ReportFlags();
  @Mixin HeldOutFlags heldOut = new HeldOutFlags();
  @Mixin ModelFlags modelFlags = new ModelFlags(Models.ANSWERING);
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    Model model = modelFlags.load(modelFile);
    Table table = reading.read(data, model);
    Scores test = model.telling(console.progress()).test(weights.appliedTo(table));
    output.deliver(Shown.of(model, test, Drift.of(model, table)), console);
    heldOut.save(() -> HeldOutRows.of(model, test));
  }
}
