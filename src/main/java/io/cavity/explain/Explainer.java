package io.cavity.explain;

import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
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
  private final Classifier model;
  private final Progress progress;
  private final Background background;

  private Explainer(Classifier model, Progress progress, Background background) {
    this.model = model;
    this.progress = progress;
    this.background = background;
  }

  public static Explainer of(Classifier model) {
    return new Explainer(model, Progress.NONE, new Background(model));
  }

  /** The same, telling a listener how it is going. */
  public Explainer progress(Progress listener) {
    return new Explainer(model, listener, background);
  }

  /** One explanation for each row. Each costs a thousand predictions or more. */
  public List<Explanation> explain(Table table) {
    Encoder encoder = model.encoding().encoder();
    double[][] inputs = encoder.inputs(table);
    if (inputs.length == 0) {
      return List.of();
    }
    Predictions own = model.predict(table, encoder, inputs);
    Shapley shapley =
        new Shapley(
            background,
            model.logEvidenceError().isPresent()
                ? Integer.MAX_VALUE
                : model.posterior().rows().length);
    Predictions bases = model.predictEncoded(shapley.rows());
    List<String> names = model.encoding().features().stream().map(Feature::column).toList();
    List<List<String>> cells = names.stream().map(name -> encoder.cells(table, name)).toList();
    List<String> typical =
        IntStream.range(0, names.size())
            .mapToObj(c -> background.spell(background.showing(c, 1).get(0), c))
            .toList();
    return model
        .posterior()
        .process()
        .workers()
        .map(
            inputs.length,
            progress,
            "Explaining",
            row -> {
              int k =
                  model.classes().size() == 2 ? own.rule().positive().orElse(1) : own.choice(row);
              double[] values =
                  shapley.values(
                      inputs[row],
                      own.logOdds(row, k),
                      logOdds(bases, k),
                      mixed -> logOdds(model.predictEncoded(mixed), k));
              List<Explanation.Contribution> contributions =
                  IntStream.range(0, values.length)
                      .mapToObj(
                          c ->
                              new Explanation.Contribution(
                                  names.get(c),
                                  cells.get(c).get(row).isEmpty()
                                      ? Words.MISSING
                                      : cells.get(c).get(row),
                                  typical.get(c),
                                  values[c]))
                      .toList();
              return new Explanation(
                  row,
                  model.classes().get(k),
                  own.label(row),
                  own.logOdds(row, k),
                  Vectors.mean(logOdds(bases, k)),
                  contributions);
            });
  }

  private static double[] logOdds(Predictions predictions, int classIndex) {
    return Vectors.of(predictions.size(), i -> predictions.logOdds(i, classIndex));
  }

  /**
   * The effect of each column on the positive class, or on each class if there is none. The largest
   * come first.
   */
  public List<Effect> effects() {
    OptionalInt positive = model.decision().among(model.classes()).positive();
    List<Integer> classes =
        (positive.isPresent() ? positive.stream() : IntStream.range(0, model.classes().size()))
            .boxed()
            .toList();
    Dependence dependence = new Dependence(model, background);
    return model
        .posterior()
        .process()
        .workers()
        .map(background.columns(), progress, "Explaining", column -> dependence.of(column, classes))
        .stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingDouble(effect -> -effect.swing()))
        .toList();
  }

  /** What limits the explanations of this model. */
  public List<Notice> notices() {
    return model.model().familiarity().caveats();
  }
}
