package io.cavity.cli;

import io.cavity.Notice;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.model.Models;
import io.cavity.model.Trainer;
import io.cavity.pages.PredictionRows;
import io.cavity.pages.RowLayout;
import io.cavity.query.Labelling;
import io.cavity.query.Picks;
import io.cavity.query.PoolEncoding;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Encoding;
import io.cavity.table.ReadOptions;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.targets.Asked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    footer = "cavity query pima.cavity datasets/pima-test.csv --count 10")
final class QueryCommand implements Action {
  static final String RULES =
      "uncertainty (default), information or committee, to learn the most; highest or lowest, to find the best rows.";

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
      paramLabel = "N",
      description = "How many rows, without near copies. Default: 1.")
  int count = 1;

  @Option(names = "--rule", paramLabel = "NAME", description = RULES)
  Rule rule = Rule.UNCERTAINTY;

  @Mixin RowFlags output = new RowFlags();

  @Mixin(name = "model")
  ModelFlags modelFlags = ModelFlags.fitting(Models.SEEKING);

  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    Trainer trainer = rule.suited(modelFlags.trainer(console.progress()));
    Query query = new Query(rule, count, trainer.schema().idColumn(), trainer.seed());

    RowLayout layout = output.layout(query.id(), Asked.NOTHING, false);
    Table pool;
    Picks picks;
    if (files.size() == 2 && ModelFile.looksLikeOne(files.get(0))) {
      Model model = saved();
      pool = pool(reading.options().like(model.encoding()), layout);
      picks = query.pick(model, pool);
    } else if (files.size() == 2) {
      Table labelled = reading.read(files.get(0));
      pool = pool(reading.options().like(labelled), layout);
      picks = query.pick(fitted(trainer, labelled, pool, console), pool);
    } else {
      pool = pool(reading.options(), layout);
      Labelling state = Labelling.of(trainer, pool, List.of());
      console.warn(state.notices());
      picks = state.next(query);
    }
    output.deliver(
        out -> PredictionRows.write(picks, pool, layout, console.notices(), out), console);
    console.warn(picks.notices());
  }

  private Table pool(ReadOptions options, RowLayout layout) {
    try (TableReader reader = Tables.open(files.get(files.size() - 1), options)) {
      return reader.keeping(layout.copied()).rest();
    }
  }

  private static Model fitted(Trainer trainer, Table labelled, Table pool, Console console) {
    List<Notice> notices = new ArrayList<>();
    Encoding encoding = PoolEncoding.of(labelled, pool, trainer.schema(), notices);
    console.warn(notices);
    console.warn(encoding.inspectInputs(labelled));
    Model model = trainer.model(labelled, encoding);
    console.warn(model.notices());
    return model;
  }

  private Model saved() {
    GivenOptions given = new GivenOptions(spec);
    List<String> settings = given.of("model");
    settings.removeAll(List.of("--id", "--positive", "--seed", "--threads", "--backend"));
    given.refuse("does not apply to a saved model, which keeps its own settings.", settings);
    return modelFlags.load(files.get(0));
  }
}
