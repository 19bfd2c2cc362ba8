package io.cavity.cli;

import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.io.WholeFile;
import io.cavity.model.Trainer;
import io.cavity.query.Labelling;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.report.RowWriter;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "label",
    description =
        "Label a pool at the terminal, the most useful row first. Every answer is saved, and the same command resumes.",
    footer = {
      "%nExample:",
      "  cavity label datasets/iris.csv --ignore class --label kind --labels iris.labels.csv --out iris.cavity"
    })
final class LabelCommand implements Action {
  private final Console console;

  @Parameters(
      paramLabel = "POOL",
      description = "The table, which is never changed. It may have some labels already.")
  Path poolFile = Path.of("");

  @Option(
      names = "--labels",
      order = 1,
      paramLabel = "FILE",
      description = "Where the answers are kept. Default: POOL.labels.csv.")
  @Nullable Path labels;

  @Option(
      names = "--out",
      order = 2,
      paramLabel = "MODEL",
      description = "Also keep the model here.")
  @Nullable Path out;

  @Option(
      names = "--export",
      order = 3,
      paramLabel = "FILE",
      description = "Also keep the labelled rows here, as a table for fit.")
  @Nullable Path export;

  @Option(
      names = "--classes",
      order = 4,
      paramLabel = "NAME",
      split = ",",
      description = "The only labels to accept. Default: any.")
  List<String> classes = new ArrayList<>();

  @Option(names = "--rule", order = 5, paramLabel = "NAME", description = QueryCommand.RULES)
  Rule rule = Rule.UNCERTAINTY;

  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  LabelCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() throws IOException {
    if (poolFile.toString().equals("-")) {
      throw new InputException("The answers come from standard input, so POOL must be a file.");
    }
    Trainer trainer = machine.applyTo(modelFlags.trainer(), console);
    Table pool = Tables.read(poolFile, reading.options());
    Path answers =
        labels == null
            ? Path.of(poolFile.toString().replaceFirst("(?i)\\.csv$", "") + ".labels.csv")
            : labels;
    Outputs.requireAll(
        List.of("--labels", "--out", "--export"), new Path[] {answers, out, export}, poolFile);
    Labelling start = Labelling.of(trainer, pool, classes);
    
    LabelFile file = new LabelFile(answers, start, modelFlags.ignored);
    Query query = new Query(rule, 1, Optional.ofNullable(modelFlags.id), trainer.seed());
    LabelLoop.Saver saver =
        state -> {
          file.write(state.answers());
          saveResults(state);
        };
    Labelling resumed = start.with(file.read());
 console.warn(start.warnings());
    if (resumed.model().selfAssessment().rows() > 0) { // an empty result must not replace a file
 saveResults(resumed); }
    Labelling last = new LabelLoop(console, query, !classes.isEmpty(), saver).run(resumed);
    if (!last.answers().isEmpty()) {
      console.out().write("The answers are in " + answers + ". The same command resumes.\n");
    }
  }

  private void saveResults(Labelling state) {
    if (export != null) {
      Table table = state.table();
      String label = state.encoding().labelColumn();
      List<String> columns = new ArrayList<>(table.columnNames());
      columns.removeIf(name -> name.equals(label) || modelFlags.ignored.contains(name));
      columns.add(label);
      WholeFile.write(
          export,
          text -> {
            RowWriter csv = RowWriter.csv(text, columns);
            for (int i = 0; i < table.rowCount(); i++) {
              int row = i;
              if (!table.text(row, label).isEmpty()) {
                csv.row(
                    columns.stream()
                        .<Json>map(name -> new Json.Text(table.text(row, name)))
                        .toList());
              }
            }
            csv.finish();
          });
    }
    if (out != null) {
      state.model().save(out);
    }
  }
}
