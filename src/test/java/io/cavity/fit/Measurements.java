package io.cavity.fit;

import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.RowName;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import io.cavity.targets.Truth;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A target of numbers with Gaussian noise, made of nothing but the interfaces of a target. */
record Measurements() implements Target, Head, Target.Reader {
  static final double NOISE = 0.25;

  private record Gaussian(double noise) implements ObservationModel {

    @Override
    public RowTerm of(Outcome y) {
      return new Measured(y.low(), noise);
    }

    @Override
    public boolean isLogConcave() {
      return true;
    }

    @Override
    public boolean isStrict() {
      return false;
    }

    @Override
    public Gaussian standIn(double other) {
      return new Gaussian(other);
    }

    @Override
    public String name() {
      return "gaussian";
    }

    @Override
    public List<Parameter> parameters(Scales scales) {
      return List.of();
    }

    @Override
    public Gaussian at(Values values) {
      return this;
    }
  }

  private record Measured(double y, double noise) implements RowTerm {

    @Override
    public double logZ(double mean, double variance) {
      double spread = variance + noise;
      return -((y - mean) * (y - mean) / spread + Math.log(2 * Math.PI * spread)) / 2;
    }

    @Override
    public Tilted tilt(double mean, double variance) {
      return Tilted.of(mean, variance, (y - mean) / (variance + noise), 1 / (variance + noise));
    }

    @Override
    public double depth(double field) {
      return -Math.abs(field - y);
    }
  }

  private record Means(List<Fields> fields, List<Notice> notices) implements Answers {

    @Override
    public int size() {
      return fields.get(0).count();
    }

    @Override
    public List<Answers.Column> columns(OptionalDouble level) {
      return List.of(Answers.Column.ofNumbers("mean", row -> fields.get(0).means()[row]));
    }
  }

  /** Totals alone. */
  private record Losses(int rows, double total) implements Scores {
    Losses and(Fields fields, int row, Truth label) {
      RowTerm term = new Measured(label.low(), NOISE);
      return new Losses(rows + 1, total - term.logZ(fields.means()[row], fields.variances()[row]));
    }

    @Override
    public double weight() {
      return rows;
    }

    @Override
    public double weight(int row) {
      return 1;
    }

    @Override
    public boolean isWeighted() {
      return false;
    }

    @Override
    public double logLoss() {
      return total / rows;
    }

    @Override
    public String error() {
      return logLoss() + " nats";
    }

    @Override
    public boolean hasRows() {
      return false;
    }

    @Override
    public Answers predictions() {
      throw new IllegalStateException();
    }

    @Override
    public RowName name(int row) {
      throw new IllegalStateException();
    }
  }

  @Override
  public Target under(Encoding encoding) {
    return this;
  }

  @Override
  public void require(String source, Encoding encoding) {}

  @Override
  public Examples read(Table table, Encoding encoding, Encoder encoder) {
    IntFunction<Truth> label =
        row -> exactly(Double.parseDouble(table.text(row, encoding.labelColumn())));
    return Examples.of(
        table, encoding, encoder, IntStream.range(0, table.rowCount()).toArray(), label);
  }

  private static Truth exactly(double y) {
    return new Truth(y, y);
  }

  @Override
  public UnaryOperator<Truth> relabelling(Encoding grown) {
    return label -> label;
  }

  @Override
  public List<String> fields() {
    return List.of("mean");
  }

  @Override
  public Observations observations(Examples examples) {
    Outcome[] outcomes =
        examples.labels().stream()
            .map(y -> new Outcome(y.low(), y.high(), 1))
            .toArray(Outcome[]::new);
    OutcomeTable table = new OutcomeTable(new Outcome[][] {outcomes}, new int[outcomes.length]);
    return new Observations(
        examples.inputs(), IntStream.range(0, outcomes.length).toArray(), table);
  }

  @Override
  public ObservationModel usualLikelihood() {
    return new Gaussian(NOISE);
  }

  @Override
  public String noun() {
    return "value";
  }

  @Override
  public String describe() {
    return "a number to predict";
  }

  @Override
  public Head head(Inference.Result fit, LeaveOneOut heldOut, List<Notice> notices) {
    return this;
  }

  @Override
  public RunningHead running(Head head, Scores totals, OnlineFields fields) {
    return new RunningHead() {
      private Losses losses = (Losses) totals;

      @Override
      public Answers learn(
          Encoding encoding, double[] inputs, Truth y, double weight, Supplier<RowName> name) {
        List<Fields> before = fields.learn(inputs, List.of(new Outcome(y.low(), y.high(), weight)));
        losses = losses.and(before.get(0), 0, y);
        return answer(before, List.of());
      }

      @Override
      public int rows() {
        return losses.rows;
      }

      @Override
      public Scores scores() {
        return losses;
      }

      @Override
      public Head snapshot(Encoding encoding, List<Notice> notices) {
        return head;
      }
    };
  }

  @Override
  public Answers answer(List<Fields> fields, List<Notice> notices) {
    return new Means(fields, notices);
  }

  @Override
  public Scores score(List<Fields> fields, Examples truth, List<Notice> notices) {
    Losses losses = new Losses(0, 0);
    for (int row = 0; row < truth.count(); row++) {
      losses = losses.and(fields.get(0), row, truth.labels().get(row));
    }
    return losses;
  }

  /** Only an online fit comes here, with no row learnt. */
  @Override
  public Scores total(LeaveOneOut heldOut) {
    return new Losses(0, 0);
  }

  @Override
  public Optional<Notice> noSignal(Scores heldOut) {
    return Optional.empty();
  }

  @Override
  public void write(Json.Fields model) {}

  @Override
  public void write(Truth label, Json.Fields row) {
    row.put("y", label.low());
  }

  @Override
  public Truth readLabel(Json row) {
    return exactly(row.get("y").number());
  }

  @Override
  public void writeTotals(Scores totals, boolean withIds, Json.Fields model) {
    model.put("count", totals.rows()).put("loss", ((Losses) totals).total);
  }

  @Override
  public Scores readTotals(Json model) {
    return new Losses(model.get("count").integer(), model.get("loss").number());
  }

  @Override
  public ObservationModel likelihood(String name) {
    return usualLikelihood();
  }

  @Override
  public Saved read(Json model, Encoding encoding, ObservationModel likelihood) {
    return new Saved(this, this);
  }
}
