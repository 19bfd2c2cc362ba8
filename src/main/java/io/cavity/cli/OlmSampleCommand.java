package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.pages.SpectrumPage;
import io.cavity.pages.SpectrumPage.Sample;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.table.Occurrences;
import io.cavity.table.TableReader;
import io.cavity.theory.Runs;
import io.cavity.theory.olm.Spectrum;
import io.cavity.theory.olm.simulation.Machine;
import io.cavity.theory.olm.simulation.Selection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "sample",
    description =
        "Resolution, relevance, spectrum and Zipf exponent, of a table's columns or of simulated trials.",
    footer = {
      "cavity theory olm sample datasets/wisconsin.csv --columns V1,V2 --plot ranks.png",
      "cavity theory olm sample --n 20 --delta 0.5,1,1.5 --trials 1000000"
    })
final class OlmSampleCommand extends ChartCommand {
  @Spec @Nullable CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "DATA",
      description = "A table with a row for each trial; - is standard input.")
  @Nullable Path data;

  @Option(
      names = {"--columns", "--column"},
      paramLabel = "COLUMN",
      split = ",",
      description = "Those whose cells together are a row's state. Default: the last.")
  List<String> columns = new ArrayList<>();

  @Option(names = "--words", description = "Each word in those cells is a trial, in lower case.")
  boolean words;

  @Mixin(name = "simulated")
  OlmFlags model = new OlmFlags();

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "Of a simulated sample. Default: 100000.")
  int trials = 100_000;

  @Option(names = "--spectrum", description = "Make the whole spectrum the table.")
  boolean spectrum;

  @Mixin(name = "reading")
  ReadFlags reading = new ReadFlags();

  @Override
  Page compute(Console console) {
    List<Notice> warnings = new ArrayList<>();
    GivenOptions given = new GivenOptions(spec);
    if (data == null) {
      given.refuse(
          "applies only to a table, and none is named.",
          given.of("reading", "--columns", "--words"));
      if (model.deltas == null) {
        throw new InputException(
            Code.USAGE, "Name a table, or give {delta} for a simulated sample.");
      }
    } else {
      given.refuse(
          "applies only to a simulated sample, not to a table.", given.of("simulated", "--trials"));
    }
    List<Sample> samples =
        data == null
            ? model.machines(List.of(Selection.GIBBS)).stream().map(this::simulated).toList()
            : List.of(read(data, warnings));
    return SpectrumPage.of(samples, spectrum, warnings);
  }

  private Sample simulated(Machine machine) {
    SplittableRandom random = Runs.forPoint(machine.delta(), new SplittableRandom(model.seed));
    return new Sample(
        machine.selection() + ", Delta " + Figures.brief(machine.delta()),
        OptionalDouble.of(machine.delta()),
        new Spectrum(machine.draw(random).counts(trials, random)));
  }

  private Sample read(Path file, List<Notice> warnings) {
    try (TableReader reader = reading.open(file)) {
      Occurrences found = Occurrences.in(reader, columns, words);
      warnings.addAll(found.notices());
      return new Sample(
          String.join(", ", found.columns()), OptionalDouble.empty(), new Spectrum(found.counts()));
    }
  }
}
