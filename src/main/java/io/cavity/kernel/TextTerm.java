package io.cavity.kernel;

import io.cavity.io.Json;
import io.cavity.kernel.matrix.Panel;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import io.cavity.text.Lexicon;
import io.cavity.text.Postings;
import io.cavity.text.Tokens;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What text columns add to a covariance. Each has a bag of words and a bag of runs of characters,
 * and each bag adds s c + s′ c³, where c is the cosine between two rows. The cube favours texts
 * that are nearly the same.
 *
 * @param variances for each bag in turn, s and s′; none until it has its values
 * @param memory the cosines that a fit has worked out already
 */
public record TextTerm(Lexicon lexicon, Columns columns, double[] variances, Cosines memory)
    implements CovarianceFunction, StatefulKernel, BuiltIn {
  static final TextTerm BLANK =
      new TextTerm(Lexicon.EMPTY, Columns.NONE, new double[0], new Cosines());

  /** The names of the four variances that each text has. */
  public static final List<String> NAMES = List.of("words", "words_cubed", "runs", "runs_cubed");

  /** Over the noise. It is low, so that a term that the rows do not ask for stays small. */
  private static final double TYPICAL_VARIANCE = Math.exp(-3);

  @Override
  public String name() {
    return "text";
  }

  @Override
  public TextTerm fittedTo(double[][] rows, Columns of) {
    return new TextTerm(Lexicon.of(rows, of.width()), of, variances, new Cosines());
  }

  /** The same for a fit, which asks about these very rows again and again. */
  TextTerm remembering(double[][] rows, Columns of) {
    return memory.knows(rows)
        ? this
        : new TextTerm(lexicon, of, variances, new Cosines(lexicon, rows, of));
  }

  @Override
  public Json.Fields state() {
    return Json.object()
        .put("rows", lexicon.rows())
        .put("tokens", Arrays.stream(lexicon.ids()).asDoubleStream().toArray())
        .put("counts", Arrays.stream(lexicon.counts()).asDoubleStream().toArray());
  }

  @Override
  public TextTerm restored(Json state) {
    long[] ids = Arrays.stream(state.get("tokens").numbers()).mapToLong(id -> (long) id).toArray();
    int[] counts =
        state.list("counts", ids.length).items().stream().mapToInt(Json::integer).toArray();
    return new TextTerm(
        new Lexicon(state.get("rows").integer(), ids, counts), columns, variances, memory);
  }

  @Override
  public boolean hasOwnVariance() {
    return true;
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    return NAMES.stream()
        .map(
            name ->
                scales
                    .variance(name, TYPICAL_VARIANCE)
                    .untunedAt(scales.noise() / 2)
                    .forEach(scales.columns().texts()))
        .toList();
  }

  @Override
  public TextTerm at(Values values) {
    int count = NAMES.size() * values.columns().texts().size();
    return new TextTerm(
        lexicon,
        values.columns(),
        Vectors.of(count, k -> values.all(NAMES.get(k % NAMES.size()))[k / NAMES.size()]),
        memory);
  }

  /** For each text and field, its part of Σ_j a_j K(x, x_j) at some rows x. */
  double[][][] parts(double[][] some, double[][] rows, List<double[]> weights) {
    double[][] points = Stream.of(some).map(this::transform).toArray(double[][]::new);
    Postings postings = new Postings(points.length, i -> points[i]);
    double[][] cosines = new double[variances.length / 2][some.length];
    double[][][] parts = new double[columns.texts().size()][weights.size()][some.length];
    for (int j = 0; j < rows.length; j++) {
      postings.cosines(transform(rows[j]), 0, cosines);
      for (int bag = 0; bag < cosines.length; bag++) {
        for (int f = 0; f < weights.size(); f++) {
          double a = weights.get(f)[j];
          add(
              cosines[bag],
              a * variances[2 * bag],
              a * variances[2 * bag + 1],
              0,
              parts[bag / Tokens.BAGS_OF_A_TEXT][f]);
        }
      }
    }
    return parts;
  }

  private static void add(double[] c, double plain, double cubed, int from, double[] sums) {
    for (int i = from; i < sums.length; i++) {
      sums[i] += c[i] * (plain + cubed * c[i] * c[i]);
    }
  }

  @Override
  public double[] transform(double[] row) {
    return memory.pointOf(row).orElseGet(() -> lexicon.weigh(row, columns.width()));
  }

  @Override
  public int euclideanNumbers(int numbers) {
    return 0;
  }

  @Override
  public double value(double[] u, double[] v) {
    double[] c = Lexicon.cosines(u, v, variances.length / 2);
    return Vectors.sum(
        c.length, bag -> c[bag] * (variances[2 * bag] + variances[2 * bag + 1] * c[bag] * c[bag]));
  }

  @Override
  public Panel panel(Panel.Span span) {
    return new Sum(span);
  }

  private final class Sum implements Panel {
    private final Span span;
    private final Cosines.Source source;
    private final double[][] cosines;
    private final double[] cubes;
    private final double[] sums = new double[variances.length];

    Sum(Span span) {
      this.span = span;
      source = memory.against(span.rows());
      cubes = new double[span.rows().count()];
      cosines = new double[variances.length / 2][cubes.length];
    }

    @Override
    public void values(int column, double[] into) {
      source.write(span.columns().get(column), span.top(), cosines);
      Arrays.fill(into, span.top(), into.length, 0);
      for (int bag = 0; bag < cosines.length; bag++) {
        add(cosines[bag], variances[2 * bag], variances[2 * bag + 1], span.top(), into);
      }
    }

    @Override
    public void addSlopes(int column, double[] values, double[] weights) {
      for (int bag = 0; bag < cosines.length; bag++) {
        Vectors.multiply(cosines[bag], cosines[bag], span.top(), cubes);
        Vectors.multiply(cubes, cosines[bag], span.top(), cubes);
        sums[2 * bag] += Vectors.dot(weights, cosines[bag], span.top(), cubes.length);
        sums[2 * bag + 1] += Vectors.dot(weights, cubes, span.top(), cubes.length);
      }
    }

    /** By name, and then by text, as the parameters are. */
    @Override
    public double[] slopes() {
      int texts = columns.texts().size();
      double[] byText = Vectors.of(sums.length, k -> variances[k] * sums[k]);
      return Vectors.of(sums.length, k -> byText[k % texts * NAMES.size() + k / texts]);
    }
  }
}
