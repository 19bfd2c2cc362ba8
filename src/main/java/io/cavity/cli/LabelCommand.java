package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.io.Claim;
import io.cavity.model.Models;
import io.cavity.model.Trainer;
import io.cavity.query.LabelFile;
import io.cavity.query.LabelResults;
import io.cavity.query.Labelling;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "label",
    description =
        "Label a pool at the terminal, the most useful row first. Every answer is saved, and the same command resumes.",
    footer =
        "cavity label datasets/iris.csv --ignore class --label kind --labels iris.labels.csv --out iris.cavity")
final class LabelCommand implements Action {
  @Parameters(
      paramLabel = "POOL",
      description = "The table, which is never changed. It may have some labels already.")
  Path poolFile = Path.of("");

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      description = "Where the answers are kept. Default: POOL.labels.csv.")
  @Writes(Writes.Kind.ANSWERS)
  @Nullable Path labels;

  @Option(names = "--out", paramLabel = "MODEL", description = "Also keep the model here.")
  @Writes(Writes.Kind.MODEL)
  @Nullable Path out;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Also keep the labelled rows here, as a table for fit.")
  @Writes(Writes.Kind.EXPORT)
  @Nullable Path export;

  @Option(
      names = "--classes",
      paramLabel = "NAME",
      split = ",",
      description = "The only labels to accept. Default: any.")
  List<String> classes = new ArrayList<>();

  @Option(names = "--rule", paramLabel = "NAME", description = QueryCommand.RULES)
  Rule rule = Rule.UNCERTAINTY;

  @ParentCommand @Nullable Program program;
  @Mixin ModelFlags modelFlags = ModelFlags.fitting(Models.SEEKING);
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void settlePaths() {
    labels =
        labels != null
            ? labels
            : Path.of(poolFile.toString().replaceFirst("(?i)\\.csv$", "") + ".labels.csv");
  }

  @Override
  public void run(Console console) throws IOException {
    if (poolFile.toString().equals("-")) {
      throw new InputException(
          Code.USAGE, "The answers come from standard input, so POOL must be a file.");
    }
    Trainer trainer = rule.suited(modelFlags.trainer(console.progress()));
    Table pool = reading.read(poolFile);

    Labelling start = Labelling.of(trainer, pool, classes);

    Query query = new Query(rule, 1, trainer.schema().idColumn(), trainer.seed());
    try (Claim answers = Claim.of(Objects.requireNonNull(labels));
        Claim model = out == null ? null : Claim.of(out);
        Claim table = export == null ? null : Claim.of(export)) {
      LabelFile file = new LabelFile(answers, start);
      List<Notice> notices = new ArrayList<>(start.notices());
      Labelling resumed = start.with(file.read(notices));
      console.warn(notices);
      LabelResults results =
          new LabelResults(Optional.ofNullable(model), Optional.ofNullable(table), resumed);
      if (export != null && results.foreign(resumed).contains(export)) {
        requireRoom(export, Files.exists(answers.file()), resumed);
      }
      converse(new LabelLoop(console, query, !classes.isEmpty(), file, results), resumed, console);
    }
  }

  /** An export looks like any training table, so only a resumed run takes one for its own. */
  private void requireRoom(Path file, boolean isResumed, Labelling state) throws IOException {
    OldTable old = OldTable.of(file);
    boolean isOwn =
        isResumed
            && old.columns().contains(state.encoding().labelColumn())
            && state.table().columnNames().containsAll(old.columns());
    if (!isOwn && !old.isPredictions() && !Objects.requireNonNull(program).isForced()) {
      throw Writes.Kind.EXPORT.foreign("export", file);
    }
  }

  private void converse(LabelLoop loop, Labelling start, Console console) throws IOException {
    for (Path other : loop.results().foreign(start)) {
      console.print(other + " does not come from these answers. The next label will replace it.\n");
    }
    Labelling last = loop.run(start);
    if (!last.answers().isEmpty()) {
      console.print("The answers are in " + labels + ". The same command resumes.\n");
    }
    for (Path other : loop.results().foreign(last)) {
      console.print(
          other
              + " is as it was. To have it written from these answers, delete it and run this again.\n");
    }
  }
}
