package io.cavity.python;

import static io.cavity.python.CallArguments.given;
import static io.cavity.python.CallArguments.table;
import static io.cavity.python.CallArguments.trainer;

import io.cavity.Progress;
import io.cavity.Require;
import io.cavity.evaluation.Comparer;
import io.cavity.fit.Updating;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.io.WholeFile;
import io.cavity.kernel.KernelFormula;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.pages.FitResult;
import io.cavity.pages.HeldOutRows;
import io.cavity.pages.Shown;
import io.cavity.query.Picks;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What the estimator's methods ask for. Python keeps each model's file, and sends it with a call
 * unless this process already holds that model. Safe across threads.
 */
final class Calls {
  private static final int SUSPECTS = 100;

  private final Map<Json, Classifier> models = new ConcurrentHashMap<>();

  Message answer(Message call) throws IOException {
    call.get("forget").items().forEach(models::remove);
    return switch (call.get("call").text()) {
      case "fit" -> fit(call);
      case "update" -> update(model(call), call);
      case "load" -> described(model(call));
      case "save" -> save(call);
      case "predict" -> predict(model(call), table(call, "X"), call);
      case "novelty" -> new Message().with("novelty", model(call).novelty(table(call, "X")));
      case "leave_one_out" ->
          withHeldOutRows(new Message(), model(call), model(call).selfAssessment());
      case "leave_one_out_at_tuned_values" ->
          withHeldOutRows(
              new Message(), model(call), (Assessment) model(call).model().atTunedValues());
      case "explain" ->
          shown(
              Shown.ofRows(model(call).model(), table(call, "X"), Optional.empty(), Progress.NONE));
      case "effects" -> shown(Shown.ofEffects(model(call).model(), Progress.NONE));
      case "query" -> query(model(call), call);
      case "compare" -> compare(trainer(call).classifying(), call);
      default -> throw new IllegalArgumentException("No such call: " + call.get("call"));
    };
  }

  private Classifier model(Message call) {
    if (!models.containsKey(call.get("model"))) {
      Trainer machine = trainer(call);
      ByteArrayInputStream file = new ByteArrayInputStream(call.block(call.get("file")));
      models.put(
          call.get("model"),
          Classifier.read(file, call.get("name").text(), machine.backend(), machine.threads()));
    }
    return Objects.requireNonNull(models.get(call.get("model")));
  }

  /** A sparse model's held-out rows go with it, since its file lacks them. */
  private Message fit(Message call) throws IOException {
    Classifier model = trainer(call).fit(table(call, "X"));
    models.put(call.get("model"), model);
    Message reply = described(model).noting(model.notices());
    return model.model().basis().isPresent() && model.selfAssessment().hasRows()
        ? withHeldOutRows(reply, model, model.selfAssessment())
        : reply;
  }

  private static Message update(Classifier before, Message call) throws IOException {
    Table rows = table(call, "X");
    Updating.Retuning retuning =
        given(call, "retune", Boolean.class)
            .map(wanted -> wanted ? Updating.Retuning.ALWAYS : Updating.Retuning.NEVER)
            .orElse(Updating.Retuning.WHEN_GROWN);
    Table weighted =
        call.head().find("weight").map(column -> rows.weightedBy(column.text())).orElse(rows);
    Classifier after =
        Classifier.of(Updating.update(before.model(), weighted, retuning, Progress.NONE))
            .orElseThrow();
    return described(after).noting(after.notices());
  }

  private static Message described(Classifier model) throws IOException {
    StringWriter file = new StringWriter();
    model.write(file);
    return new Message()
        .with("file", file.toString())
        .with("summary", FitResult.of(model).withSuspects(SUSPECTS).json());
  }

  private static Message save(Message call) {
    WholeFile.writeBytes(Path.of(call.get("path").text()), call.block(call.get("file")));
    return new Message();
  }

  private static Message predict(Classifier model, Table table, Message call) {
    Predictions predictions = model.predict(table);
    Message reply = answers(predictions).noting(predictions.notices());
    given(call, "interval", Double.class)
        .ifPresent(level -> reply.with("intervals", intervals(predictions, level)));
    return call.get("drift").flag()
        ? reply.noting(model.drift(table).notice().stream().toList())
        : reply;
  }

  /** Row by row. */
  private static Message answers(Predictions predictions) {
    int classes = predictions.classes().size();
    return new Message()
        .with("predicted", Vectors.of(predictions.size(), predictions::choice))
        .with(
            "log_probabilities",
            Vectors.of(
                predictions.size() * classes,
                i -> predictions.logProbability(i / classes, i % classes)));
  }

  /** For each class, each row's low and high. */
  private static double[] intervals(Predictions predictions, double level) {
    return predictions.classes().stream()
        .flatMap(
            name ->
                IntStream.range(0, predictions.size())
                    .mapToObj(row -> predictions.interval(row, name, level)))
        .flatMapToDouble(interval -> DoubleStream.of(interval.low(), interval.high()))
        .toArray();
  }

  /** Their CSV, and the positions of its classes, whose names CSV may change. */
  private static Message withHeldOutRows(Message reply, Classifier model, Assessment own)
      throws IOException {
    StringWriter csv = new StringWriter();
    HeldOutRows.withSites(model.model(), own).write(csv);
    int[] order = Vectors.order(Vectors.of(own.rows(), row -> own.name(row).number()));
    Predictions predictions = own.predictions();
    return reply
        .with("held_out", csv.toString())
        .with("label", Vectors.of(order.length, i -> own.truth(order[i])))
        .with("predicted", Vectors.of(order.length, i -> predictions.choice(order[i])));
  }

  private static Message query(Classifier model, Message call) {
    Picks picks =
        Query.defaults()
            .rule(Require.oneOf("{rule}", Rule.values(), call.get("rule").text()))
            .count(given(call, "count", Integer.class).orElseThrow())
            .seed(model.origin().seed())
            .pick(model, table(call, "X"));
    return answers((Predictions) picks.predictions())
        .with("rows", picks.rows().stream().mapToDouble(row -> row).toArray())
        .with("scores", picks.scores().stream().mapToDouble(score -> score).toArray())
        .noting(picks.notices());
  }

  private static Message compare(Trainer trainer, Message call) {
    List<KernelFormula> kernels = call.get("kernels").items(k -> KernelFormula.parse(k.text()));
    Comparer comparer =
        new Comparer(
            trainer,
            call.get("methods")
                .items(name -> Require.oneOf("{methods}", Method.values(), name.text())),
            trainer.plan().atDegree(kernels.isEmpty() ? Comparer.usualKernels(trainer) : kernels),
            call.get("shared").flag(),
            call.get("baselines").flag());
    Table table = table(call, "X");
    Optional<Table> test = call.head().find("X_test").map(given -> table(call, "X_test"));
    return shown(Shown.of(comparer.run(table, test, given(call, "folds", Integer.class))));
  }

  private static Message shown(Shown result) {
    return new Message().with("shown", result.json()).noting(result.page().notices());
  }
}
