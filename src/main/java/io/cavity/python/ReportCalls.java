package io.cavity.python;

import static io.cavity.python.CallArguments.given;
import static io.cavity.python.CallArguments.numbers;
import static io.cavity.python.CallArguments.table;
import static io.cavity.python.CallArguments.trainer;
import static io.cavity.python.CallArguments.weighted;

import io.cavity.Require;
import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Forecaster;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.model.Drift;
import io.cavity.model.Trainer;
import io.cavity.pages.FitResult;
import io.cavity.pages.HeldOutRows;
import io.cavity.pages.Shown;
import io.cavity.report.Page;
import io.cavity.report.RowFormat;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;

/** The calls that are answered by a page of the command line. */
final class ReportCalls {
  private ReportCalls() {}

  /** Its notices were told at the fit, and are not told again. */
  static Message fit(Model model, Message call) {
    FitResult result = FitResult.of(model);
    Page page =
        call.head().find("training").isPresent()
            ? result.report(table(call, "training"))
            : result.report();
    return new Message().with("html", page.html()).with("text", result.text());
  }

  static Message explain(Model model, Message call) {
    return shown(Shown.ofRows(model, table(call, "X"), Optional.empty(), Narrator.of(call)), call);
  }

  static Message effects(Model model, Message call) {
    return shown(Shown.ofEffects(model, Narrator.of(call)), call);
  }

  static Message score(Model model, Message call) throws IOException {
    Table table = weighted(call);
    Scores test = model.test(table);
    return shown(Shown.of(model, test, Drift.of(model, table)), call)
        .with("held_out", json(HeldOutRows.of(model, test)));
  }

  static Message evaluate(Message call) throws IOException {
    Trainer trainer = trainer(call);
    Table table = table(call, "X");
    int folds =
        given(call, "folds", Integer.class)
            .orElseGet(() -> CrossValidation.usualFolds(trainer, table));
    int repeats = given(call, "repeats", Integer.class).orElseThrow();
    Evaluation result = new CrossValidation(folds, repeats).run(trainer, table);
    return shown(Shown.of(result), call).with("held_out", json(HeldOutRows.of(result)));
  }

  static Message forecast(Message call) {
    Forecaster forecaster = new Forecaster(numbers(call, "times"));
    return shown(Shown.of(forecaster.run(trainer(call), table(call, "X"))), call);
  }

  static Message compare(Message call) {
    Trainer trainer = trainer(call);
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
    return shown(Shown.of(comparer.run(table, test, given(call, "folds", Integer.class))), call);
  }

  /** Charts take time to draw, so the HTML comes only when it is asked for. */
  private static Message shown(Shown result, Message call) {
    Page page = result.page();
    Message reply = new Message().with("shown", result.json()).noting(page.notices());
    return call.head().find("report").isPresent()
        ? reply.with("html", page.html()).with("text", page.text())
        : reply;
  }

  private static String json(HeldOutRows rows) throws IOException {
    StringWriter json = new StringWriter();
    rows.write(json, RowFormat.JSON);
    return json.toString();
  }
}
