package io.cavity.cli;
import io.cavity.table.Feature;

import io.cavity.io.WholeFile;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.pages.PredictionRows;
import io.cavity.pages.PredictionRows.Format;
import io.cavity.query.Labelling;
import io.cavity.query.Picks;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "query",
    description = "Write the rows of a pool that are most worth labelling, as CSV.",
    customSynopsis = "cavity query [OPTIONS] [MODEL] POOL",
    footer = {"%nExample:", "  cavity query pima.cavity datasets/pima-test.csv --count 10"})
final class QueryCommand implements Action {
  static final String RULES = "uncertainty (default), information or committee.";

  private final Console console;

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      arity = "1..2",
      paramLabel = "[MODEL] POOL",
      hideParamSyntax = true,
      description =
          "MODEL is a file from fit --out, or a table of the rows labelled so far, which may be none or of one class. Without it, the labels are those in POOL, if any.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--count",
      order = 1,
      paramLabel = "N",
      description = "How many rows, without near copies. Default: 1.")
  int count = 1;

  @Option(names = "--rule", order = 2, paramLabel = "NAME", description = RULES)
  Rule rule = Rule.UNCERTAINTY;

  @Option(
      names = "--out",
      order = 3,
      paramLabel = "FILE",
      description = "Write here, not to standard output.")
  @Nullable Path out;

  @Option(names = "--json", order = 4, description = "Write one JSON object instead.")
  boolean json;

  @Mixin(name = "model")
  ModelFlags modelFlags = new ModelFlags();

  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  QueryCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() throws IOException {
    Trainer trainer = machine.applyTo(modelFlags.trainer(), console);
    Query query = new Query(rule, count, Optional.ofNullable(modelFlags.id), trainer.seed());
    if (out != null) {
      Outputs.require("--out", out, files.toArray(Path[]::new));
    }
    Table pool = Tables.read(files.get(files.size() - 1), reading.options());
    Picks picks =
        files.size() == 1
            ? fromItsOwnLabels(trainer, pool, query)
            : query.pick(
                Classifier.isSavedIn(files.get(0)) ? saved() : fitted(trainer, pool), pool);
    WholeFile.Content rows =
        writer ->
            PredictionRows.write(picks, pool, query.id(), json ? Format.JSON : Format.CSV, writer);
    console.deliver(rows, out);
    console.warn(picks.warnings());
  }

  private Picks fromItsOwnLabels(Trainer trainer, Table pool, Query query) {
    Labelling state = Labelling.of(trainer, pool, List.of());
    console.warn(state.warnings());
    return state.next(query);
  }

  private Classifier saved() {
    Given given = new Given(spec);
    given.refuse(
        "does not apply to a saved model, which keeps its own settings.",
        given.of("model").stream()
            .filter(name -> !List.of("--id", "--seed").contains(name))
            .toList(),
        List.of());
    return Classifier.load(files.get(0), machine.backend, machine.threads);
  }

  /** Columns that only the pool has are passed over. */
  private Classifier fitted(Trainer trainer, Table pool) {
    Table labelled = Tables.read(files.get(0), reading.options());
    String label = Encoding.labelOf(labelled, trainer.schema());
    List<String> ignored = new ArrayList<>(modelFlags.ignored);
    pool.columnNames().stream()
        .filter(
            name ->
                labelled.findColumn(name).isEmpty()
                    && !pool.findColumn(String.valueOf(modelFlags.id)).equals(Optional.of(name)))
        .forEach(ignored::add);
    ignored.removeIf(name -> pool.findColumn(name).isEmpty());
    Schema schema = trainer.schema().label(label).ignore(ignored);
    Classifier model = trainer.fit(labelled, encoding(labelled, trainer.schema().label(label), pool, schema));
    console.warn(model.warnings());
    return model;
  }

  /** The pool's, unless it is the smaller table or would lose a column that the labelled rows use. */
  private Encoding encoding(Table labelled, Schema ofLabelled, Table pool, Schema ofPool) {
    List<String> own = new ArrayList<>();
    List<String> pools = new ArrayList<>();
    if (labelled.rowCount() < pool.rowCount()) {
      Encoding wide = Encoding.ofPool(pool, ofPool, pools::add);
      List<String> used = wide.features().stream().map(Feature::column).toList();
      if (labelled.rowCount() < 2
          || Encoding.ofPool(labelled, ofLabelled, tooFewToJudge -> {}).features().stream()
              .allMatch(feature -> pool.findColumn(feature.column()).filter(used::contains).isPresent())) {
        console.warn(pools);
        return wide;
      }
    }
    Encoding narrow = Encoding.ofPool(labelled, ofLabelled, own::add);
    console.warn(own);
    return narrow;
  }
}
