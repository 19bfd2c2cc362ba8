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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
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
    Predictions own = (Predictions) model.model().predict(table, encoder, inputs).answers();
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
    List<Function<double[], String>> standings =
        IntStream.range(0, names.size()).mapToObj(background::standing).toList();
    List<Set<String>> blanks =
        IntStream.range(0, inputs.length).mapToObj(row -> blanks(encoder, table, row)).toList();
    IntFunction<Explanation> explanation =
        row -> {
          int k = model.classes().size() == 2 ? own.rule().positive().orElse(1) : own.choice(row);
          double score = own.logOdds(row, k);
          double[] base = logOdds(bases, k);
          double[] values =
              shapley.values(
                  inputs[row], score, base, mixed -> logOdds(model.predictEncoded(mixed), k));
          List<Explanation.Contribution> parts = new ArrayList<>();
          for (int c = 0; c < values.length; c++) {
            boolean isBlank =
                cells.get(c).get(row).isEmpty() || blanks.get(row).contains(names.get(c));
            String cell = isBlank ? Words.MISSING : cells.get(c).get(row);
            String standing = isBlank ? "" : standings.get(c).apply(inputs[row]);
            parts.add(
                new Explanation.Contribution(
                    names.get(c), cell, typical.get(c), standing, values[c]));
          }
          return new Explanation(
              row,
              model.classes().get(k),
              own.label(row),
              score,
              Vectors.mean(base),
              model.classPriors()[k],
              List.copyOf(parts));
        };
    return inParallel(inputs.length, explanation);
  }

  /** The columns whose cell in this row is missing, however that is written. */
  private static Set<String> blanks(Encoder encoder, Table table, int row) {
    Map<String, Long> before = encoder.blanks();
    encoder.inputs(table.rows(new int[] {row}));
    Map<String, Long> after = new HashMap<>(encoder.blanks());
    before.forEach(after::remove);
    return after.keySet();
  }

  private <T> List<T> inParallel(int count, IntFunction<T> job) {
    return model.posterior().process().workers().map(count, progress, "Explaining", job);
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
    return inParallel(background.columns(), column -> dependence.of(column, classes)).stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingDouble(effect -> -effect.swing()))
        .toList();
  }

  /** What limits the explanations of this model. */
  public List<Notice> notices() {
    return model.model().familiarity().caveats();
  }
}
