package io.cavity.model.number;

import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What a model says of a number at some rows, which count from 0. */
public class Estimates implements Answers {
  private final Fields fields;
  private final IntFunction<Distribution> outcomes;
  private final List<Notice> notices;

  Estimates(Fields fields, IntFunction<Distribution> outcomes, List<Notice> notices) {
    this.fields = fields;
    this.outcomes = outcomes;
    this.notices = List.copyOf(notices);
  }

  protected Estimates(Estimates same) {
    this(same.fields, same.outcomes, same.notices);
  }

  /** The rows of some, one after another. */
  public static Estimates join(List<Estimates> parts) {
    List<Distribution> all =
        parts.stream()
            .flatMap(part -> IntStream.range(0, part.size()).mapToObj(part.outcomes))
            .toList();
    return new Estimates(
        Fields.join(parts.stream().map(part -> part.fields).toList()), all::get, List.of());
  }

  @Override
  public int size() {
    return fields.count();
  }

  /** Of a new outcome at this row. The other methods are short for some of its own. */
  public Distribution distribution(int row) {
    return outcomes.apply(row);
  }

  /** The mean. */
  public double predicted(int row) {
    return distribution(row).moments().mean();
  }

  public double median(int row) {
    return quantile(row, 0.5);
  }

  /** The standard deviation of a new outcome. */
  public double deviation(int row) {
    return distribution(row).moments().deviation();
  }

  public double quantile(int row, double level) {
    Asked.requireQuantile(level);
    return distribution(row).quantile(level);
  }

  /** The start of the central interval that holds a new outcome with this chance. */
  public double low(int row, double level) {
    Asked.requireInterval(level);
    return quantile(row, (1 - level) / 2);
  }

  /** Its end. */
  public double high(int row, double level) {
    Asked.requireInterval(level);
    return quantile(row, (1 + level) / 2);
  }

  /** The chance that a new outcome is above this value. */
  public double above(int row, double value) {
    return distribution(row).above(value);
  }

  public double fieldMean(int row) {
    return fields.means()[row];
  }

  public double fieldVariance(int row) {
    return fields.variances()[row];
  }

  /** Under the exact method, the Monte Carlo standard error of the {@link #fieldMean}. */
  public OptionalDouble samplingError(int row) {
    return fields.errors().length == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(fields.errors()[row]);
  }

  @Override
  public List<Fields> fields() {
    return List.of(fields);
  }

  @Override
  public List<Column> columns(Asked asked) {
    asked.refuse("a number", "{at}");
    List<Distribution.Moments> moments =
        IntStream.range(0, size()).mapToObj(row -> distribution(row).moments()).toList();
    List<Column> all = new ArrayList<>();
    all.add(Column.ofNumbers("predicted", row -> moments.get(row).mean()));
    all.add(Column.ofNumbers("median", this::median));
    all.add(Column.ofNumbers("deviation", row -> moments.get(row).deviation()));
    all.add(Column.ofNumbers("field_mean", this::fieldMean));
    all.add(Column.ofNumbers("field_variance", this::fieldVariance));
    if (fields.errors().length > 0) {
      all.add(Column.ofNumbers("sampling_error", row -> fields.errors()[row]));
    }
    all.addAll(quantileColumns(asked));
    for (double value : asked.above()) {
      all.add(Column.ofNumbers("p_above_" + Asked.spelt(value), row -> above(row, value)));
    }
    return all;
  }

  /** The interval and the quantiles that were asked for. */
  public List<Column> quantileColumns(Asked asked) {
    List<Column> all = new ArrayList<>();
    for (double level : asked.interval().stream().toArray()) {
      all.add(Column.ofNumbers("low", row -> low(row, level)));
      all.add(Column.ofNumbers("high", row -> high(row, level)));
    }
    for (double level : asked.quantiles()) {
      all.add(Column.ofNumbers("q_" + Asked.spelt(level), row -> quantile(row, level)));
    }
    return all;
  }

  /** The field's variance. Noise is no reason to measure a row. */
  @Override
  public double uncertainty(int row) {
    return fieldVariance(row);
  }

  @Override
  public double information(int row) {
    return Math.log1p(fieldVariance(row) / distribution(row).noise()) / Math.log(4);
  }

  /** The mean squared difference of two draws of the field. */
  @Override
  public double[] disagreements(long seed) {
    return Vectors.times(2, fields.variances());
  }

  @Override
  public List<Notice> notices() {
    return notices;
  }
}
