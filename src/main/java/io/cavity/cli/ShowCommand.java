package io.cavity.cli;

import io.cavity.linalg.Backend;
import io.cavity.model.Models;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.pages.FitResult;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Print a saved model: its summary, encoding and origin.",
    footer = "cavity show pima.cavity --suspects 20")
final class ShowCommand implements Action {
  @Parameters(paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Mixin SummaryFlags summary = new SummaryFlags();

  @Override
  public void run(Console console) throws IOException {
    // Nothing is computed, so there is no reason to load the native library.
    Settings plain = Settings.NONE.with(Options.BACKEND, Backend.EJML).with(Options.THREADS, 1);
    FitResult result = FitResult.of(Models.load(modelFile, plain)).withSuspects(summary.suspects);
    console.print(summary.json ? result.json() + "\n" : result.detailedText());
  }
}
