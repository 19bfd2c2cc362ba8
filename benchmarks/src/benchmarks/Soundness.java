package benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.io.OutputColumn;
import io.cavity.linalg.Backend;
import io.cavity.model.Models;
import io.cavity.pages.FitResult;
import io.cavity.pages.Targets;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What must hold of any model that a fit gives. A failure is an {@link IllegalStateException}. */
final class Soundness {
  private static final Asked INTERVAL =
      new Asked(OptionalDouble.of(0.9), List.of(), List.of(), List.of());

  private Soundness() {}

  /** A model that was given out may not refuse its own rows either. */
  static void check(Model model, Table rows) throws IOException {
    try {
      checkFigures(model, rows);
      List<Map<String, Double>> said = answers(model, rows);
      said.forEach(Soundness::checkAnswer);
      StringWriter text = new StringWriter();
      ModelFile.write(text, model);
      Model loaded =
          Models.read(
              new ByteArrayInputStream(text.toString().getBytes(UTF_8)), "model", Backend.AUTO, 1);
      require(said.equals(answers(loaded, rows)), "the loaded model predicts otherwise");
    } catch (InputException | ConvergenceException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void checkFigures(Model model, Table rows) {
    require(Double.isFinite(model.logEvidence()), "the evidence is not finite");
    require(Double.isFinite(model.selfAssessment().logLoss()), "its own log loss is not finite");
    FitResult result = FitResult.of(model).withTest(model.testEveryRow(rows));
    String shown = result.detailedText() + result.json();
    if (!model.origin().method().samples()) {
      shown +=
          Targets.panelsOf(model).explainer().explain(rows.rows(new int[] {0})).get(0).sentence();
    }
    for (String line : shown.lines().toList()) {
      require(!line.matches(".*(NaN|Infinity|∞).*"), "it shows " + line);
    }
  }

  private static void checkAnswer(Map<String, Double> said) {
    require(said.values().stream().allMatch(Double::isFinite), "an answer is not finite: " + said);
    double[] chances =
        said.keySet().stream().filter(key -> key.startsWith("p_")).mapToDouble(said::get).toArray();
    if (chances.length > 0) {
      require(
          Arrays.stream(chances).allMatch(p -> p >= 0)
              && Math.abs(Arrays.stream(chances).sum() - 1) < 1e-12,
          "the probabilities are " + said);
    } else {
      double median = said.getOrDefault("median", said.get("predicted"));
      require(said.get("low") <= median && median <= said.get("high"), "the interval is " + said);
    }
  }

  /** The numbers that {@code predict --interval} writes for each row, by heading. */
  private static List<Map<String, Double>> answers(Model model, Table rows) {
    List<Answers.Column> columns =
        model.predict(rows).columns(INTERVAL).stream()
            .filter(column -> column.kind() != OutputColumn.Kind.TEXT)
            .toList();
    return IntStream.range(0, rows.rowCount())
        .mapToObj(
            i ->
                columns.stream()
                    .collect(
                        Collectors.toMap(
                            Answers.Column::heading, column -> column.cell().apply(i).number())))
        .toList();
  }

  private static void require(boolean sound, String fault) {
    if (!sound) {
      throw new IllegalStateException(fault);
    }
  }
}
