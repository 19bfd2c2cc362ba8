package io.cavity.explain;

import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.fit.Model;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Workers;
import io.cavity.model.Classifier;
import io.cavity.model.Regressor;
import io.cavity.model.Survival;
import io.cavity.model.number.Estimates;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.targets.Answers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * Explains a model's answers, against a sample of its training rows. Immutable, and safe across
 * threads.
 *
 * <pre>{@code
 * String why = Explainer.of(model).explain(table).get(0).sentence();
 * }</pre>
 */
public final class Explainer {
  private final Subject subject;
  private final Model model;
  private final Progress progress;
  private final Background background;

  private Explainer(Subject subject, Progress progress, Background background) {
    this.subject = subject;
    this.model = subject.model();
    this.progress = progress;
    this.background = background;
  }

  private static Explainer of(Subject subject) {
    return new Explainer(subject, Progress.NONE, new Background(subject));
  }

  /** Its reasons add up in log odds. */
  public static Explainer of(Classifier model) {
    return of(new Chances(model));
  }

  /** Its reasons add up to the predicted mean, in the label's units. */
  public static Explainer of(Regressor model) {
    return ofEstimates(model.model(), "predicted ");
  }

  /** Its reasons add up to the median time. */
  public static Explainer of(Survival model) {
    return ofEstimates(model.model(), "median ");
  }

  private static Explainer ofEstimates(Model model, String kind) {
    return of(
        model,
        kind + model.encoding().labelColumn(),
        (said, row) -> ((Estimates) said).predicted(row));
  }

  /**
   * For any amount that rises with a model's one field.
   *
   * @param name such as "median time"
   * @param amount of a row, among the model's answers
   */
  public static Explainer of(
      Model model, String name, ToDoubleBiFunction<Answers, Integer> amount) {
    return of(new Amounts(model, name, amount));
  }

  /** The same, telling a listener how it is going. */
  public Explainer progress(Progress listener) {
    return new Explainer(subject, listener, background);
  }

  /** One explanation for each row. Each costs a thousand predictions or more. */
  public List<Explanation> explain(Table table) {
    Encoder encoder = model.encoding().encoder();
    double[][] inputs = encoder.inputs(table);
    if (inputs.length == 0) {
      return List.of();
    }
    Answers own = model.predict(table, encoder, inputs).answers();
    Shapley shapley = new Shapley(model, background);
    Progress.Meter meter =
        progress.meter("Explaining", (double) inputs.length * shapley.predictions());
    Answers bases = model.predictEncoded(shapley.rows());
    Columns columns = model.columns();
    List<String> names = columns.names();
    List<List<String>> cells = encoder.cells(table, names);
    List<String> typical =
        IntStream.range(0, names.size())
            .mapToObj(c -> background.spell(background.showing(c, 1).get(0), c))
            .toList();
    List<Function<double[], String>> standings =
        IntStream.range(0, names.size())
            .mapToObj(c -> background.standing(c, typical.get(c)))
            .toList();
    List<Set<String>> blanks =
        IntStream.range(0, inputs.length).mapToObj(row -> blanks(encoder, table, row)).toList();
    IntFunction<Explanation> explanation =
        row -> {
          int k = subject.explained(own, row);
          double score = subject.score(own, row, k);
          double[] base = scores(bases, k);
          Function<double[][], double[]> scoring = mixed -> scores(model.predictEncoded(mixed), k);
          Function<NewRows, double[]> ofMixed =
              mixed -> {
                double[] found = scores(model.predictEncoded(mixed), k);
                meter.add(found.length);
                return found;
              };
          double[] values = shapley.values(inputs[row], score, base, ofMixed);
          List<Explanation.Contribution> parts = new ArrayList<>();
          for (int c = 0; c < values.length; c++) {
            boolean isBlank =
                cells.get(c).get(row).isEmpty() || blanks.get(row).contains(names.get(c));
            String cell = isBlank ? Words.MISSING : cells.get(c).get(row);
            boolean isText = columns.texts().contains(names.get(c));
            String standing = isBlank || isText ? "" : standings.get(c).apply(inputs[row]);
            List<Explanation.Word> words =
                isBlank
                    ? List.of()
                    : WordEffects.of(
                        columns, model.encoding().features().get(c), cell, inputs[row], scoring);
            parts.add(
                new Explanation.Contribution(
                    names.get(c), cell, typical.get(c), standing, values[c], words));
          }
          return new Explanation(
              row,
              subject.claim(own, row, background.answers()),
              score,
              Vectors.mean(base),
              List.copyOf(parts));
        };
    return workers().map(inputs.length, explanation);
  }

  /** The columns whose cell in this row is missing, however that is written. */
  private static Set<String> blanks(Encoder encoder, Table table, int row) {
    Map<String, Long> before = encoder.blanks();
    encoder.inputs(table.rows(new int[] {row}));
    Map<String, Long> after = new HashMap<>(encoder.blanks());
    before.forEach(after::remove);
    return after.keySet();
  }

  private Workers workers() {
    return model.posterior().process().workers();
  }

  private double[] scores(Answers answers, int k) {
    return Vectors.of(answers.size(), row -> subject.score(answers, row, k));
  }

  /**
   * The effect of each column on the prediction; of classes, on the positive one, or on each if
   * there is none. The largest come first.
   */
  public List<Effect> effects() {
    Dependence dependence = new Dependence(subject, background);
    return workers().map(background.columns(), progress, "Explaining", dependence::of).stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingDouble(effect -> -effect.swing()))
        .toList();
  }

  /** What limits the explanations of this model. */
  public List<Notice> notices() {
    return model.familiarity().caveats();
  }
}
