package io.cavity.python;

import static io.cavity.python.CallArguments.asked;
import static io.cavity.python.CallArguments.given;
import static io.cavity.python.CallArguments.table;
import static io.cavity.python.CallArguments.trainer;
import static io.cavity.python.CallArguments.weighted;

import io.cavity.Require;
import io.cavity.drift.Profile;
import io.cavity.file.ModelFile;
import io.cavity.fit.Fitting;
import io.cavity.fit.Model;
import io.cavity.fit.Updating;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.io.WholeFile;
import io.cavity.model.Assessment;
import io.cavity.model.Models;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.model.time.TimeScores;
import io.cavity.numerics.Vectors;
import io.cavity.pages.FitResult;
import io.cavity.pages.HeldOutRows;
import io.cavity.query.Picks;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import io.cavity.targets.Scores;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the estimators' methods ask for. Python keeps each model's file, and sends it with a call
 * unless this process already holds that model. Safe across threads.
 */
final class Calls {
  private static final int SUSPECTS = 100;

  private final Map<Json, Model> models = new ConcurrentHashMap<>();

  Message answer(Message call) throws IOException {
    call.get("forget").items().forEach(models::remove);
    return switch (call.get("call").text()) {
      case "fit" -> fit(call);
      case "update" -> update(model(call), call);
      case "load" -> described(model(call));
      case "save" -> save(call);
      case "predict" -> predict(model(call), table(call, "X"), call);
      case "concordance" -> concordance(model(call), weighted(call));
      case "novelty" -> novelty(model(call), table(call, "X"));
      case "leave_one_out" ->
          withHeldOutRows(new Message(), model(call), model(call).selfAssessment());
      case "leave_one_out_at_tuned_values" ->
          withHeldOutRows(new Message(), model(call), model(call).atTunedValues());
      case "relevance" -> relevance(model(call));
      case "query" -> query(model(call), call);
      case "report" -> ReportCalls.fit(model(call), call);
      case "explain" -> ReportCalls.explain(model(call), call);
      case "effects" -> ReportCalls.effects(model(call), call);
      case "score" -> ReportCalls.score(model(call), call);
      case "evaluate" -> ReportCalls.evaluate(call);
      case "forecast" -> ReportCalls.forecast(call);
      case "compare" -> ReportCalls.compare(call);
      default -> throw new IllegalArgumentException("No such call: " + call.get("call"));
    };
  }

  private Model model(Message call) {
    if (!models.containsKey(call.get("model"))) {
      Trainer machine = trainer(call);
      ByteArrayInputStream file = new ByteArrayInputStream(call.block(call.get("file")));
      models.put(
          call.get("model"),
          Models.read(file, call.get("name").text(), machine.backend(), machine.threads()));
    }
    return Objects.requireNonNull(models.get(call.get("model")));
  }

  /** A sparse model's held-out rows go with it, since its file lacks them. */
  private Message fit(Message call) throws IOException {
    Trainer trainer = trainer(call);
    Table table = table(call, "X");
    Model model =
        call.head()
            .find("classes")
            .map(all -> Fitting.begin(trainer.plan().coherent(), table, all.items(Json::text)))
            .orElseGet(() -> trainer.model(table));
    models.put(call.get("model"), model);
    Message reply = described(model).noting(model.notices());
    reply.head().put("keeps_rows", model.basis().isEmpty());
    return model.basis().isPresent() && model.selfAssessment().hasRows()
        ? withHeldOutRows(reply, model, model.selfAssessment())
        : reply;
  }

  private static Message update(Model before, Message call) throws IOException {
    Updating.Retuning retuning =
        given(call, "retune", Boolean.class)
            .map(wanted -> wanted ? Updating.Retuning.ALWAYS : Updating.Retuning.NEVER)
            .orElse(Updating.Retuning.WHEN_GROWN);
    Model after = Updating.update(before, weighted(call), retuning, Narrator.of(call));
    return described(after).noting(after.notices());
  }

  /** One number, or none if no two rows can be compared. */
  private static Message concordance(Model model, Table table) {
    TimeScores test = (TimeScores) model.testEveryRow(table);
    return new Message()
        .with("concordance", test.concordance().stream().toArray())
        .noting(test.predictions().notices());
  }

  private static Message described(Model model) throws IOException {
    StringWriter file = new StringWriter();
    ModelFile.write(file, model);
    Message reply = new Message();
    reply.head().put("target", model.encoding().label().kind().toString());
    return reply
        .with("file", file.toString())
        .with("summary", FitResult.of(model).withSuspects(SUSPECTS).json());
  }

  private static Message save(Message call) {
    WholeFile.writeBytes(Path.of(call.get("path").text()), call.block(call.get("file")));
    return new Message();
  }

  private static Message relevance(Model model) {
    Json.Fields shares = Json.object();
    FitResult.of(model).relevance().forEach(each -> shares.put(each.column(), each.share()));
    Message reply = new Message();
    reply.head().put("shares", shares);
    return reply;
  }

  private static Message novelty(Model model, Table table) {
    double[][] inputs = model.encoding().encoder().inputs(table);
    return new Message().with("novelty", model.familiarity().novelty(inputs));
  }

  private static Message predict(Model model, Table table, Message call) {
    Asked asked = asked(call);
    Encoder encoder = model.encoding().encoder();
    Model.Predicted predicted = model.telling(Narrator.of(call)).predict(table, encoder);
    Answers answers = predicted.answers();
    List<String> wanted =
        call.head().find("columns").map(all -> all.items(Json::text)).orElse(List.of());
    Message reply = answers(answers, asked, wanted).noting(answers.notices());
    if (!call.get("drift").flag()) {
      return reply;
    }
    Profile now = Profile.NONE.plus(predicted.inputs(), model.encoding().width());
    return reply.noting(
        model.familiarity().drift(table.source(), now, encoder.blanks()).notice().stream()
            .toList());
  }

  /**
   * The columns of numbers whose headings start as one of these does. Classes come by position too,
   * and their probabilities as logarithms, row by row, which no column has.
   */
  private static Message answers(Answers answers, Asked asked, List<String> starts) {
    Message reply = new Message();
    List<Answers.Column> columns =
        answers.columns(asked).stream()
            .filter(column -> column.kind() != OutputColumn.Kind.TEXT)
            .filter(column -> starts.stream().anyMatch(column.heading()::startsWith))
            .toList();
    reply.head().put("columns", Json.of(columns, column -> new Json.Text(column.heading())));
    for (Answers.Column column : columns) {
      reply.with(
          "column " + column.heading(),
          Vectors.of(answers.size(), row -> column.cell().apply(row).number()));
    }
    if (answers instanceof Predictions said) {
      int classes = said.classes().size();
      reply
          .with("predicted", Vectors.of(said.size(), said::choice))
          .with(
              "log_probabilities",
              Vectors.of(
                  said.size() * classes, i -> said.logProbability(i / classes, i % classes)));
    }
    return reply;
  }

  /** Their CSV, and the positions of any classes, whose names CSV may change. */
  private static Message withHeldOutRows(Message reply, Model model, Scores own)
      throws IOException {
    StringWriter csv = new StringWriter();
    HeldOutRows.withSites(model, own).write(csv);
    if (own instanceof Assessment classes) {
      int[] order = Vectors.order(Vectors.of(own.rows(), row -> own.name(row).number()));
      Predictions predictions = classes.predictions();
      reply
          .with("label", Vectors.of(order.length, i -> classes.truth(order[i])))
          .with("predicted", Vectors.of(order.length, i -> predictions.choice(order[i])));
    }
    return reply.with("held_out", csv.toString());
  }

  private static Message query(Model model, Message call) {
    Picks picks =
        Query.defaults()
            .rule(Require.oneOf("{rule}", Rule.values(), call.get("rule").text()))
            .count(given(call, "count", Integer.class).orElseThrow())
            .seed(model.origin().seed())
            .pick(model, table(call, "X"));
    return answers(picks.predictions(), Asked.NOTHING, List.of(""))
        .with("rows", picks.rows().stream().mapToDouble(row -> row).toArray())
        .with("scores", picks.scores().stream().mapToDouble(score -> score).toArray())
        .noting(picks.notices());
  }
}
