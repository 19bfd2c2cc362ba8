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
import io.cavity.model.ClassTarget;
import io.cavity.numerics.Vectors;
import io.cavity.pages.panel.Panels;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.HeldOut;
import io.cavity.targets.RowName;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import io.cavity.targets.Target;
import io.cavity.targets.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A target of numbers with Gaussian noise, made of nothing but the interfaces of a target. */
record Measurements() implements Target, Head, Target.Reader, Panels.Source {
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

    @Override
    public double uncertainty(int row) {
      return fields.get(0).variances()[row];
    }

    @Override
    public double information(int row) {
      return Math.log1p(uncertainty(row) / NOISE) / Math.log(4);
    }

    @Override
    public double[] disagreements(long seed) {
      return Vectors.times(2, fields.get(0).variances());
    }
  }

  private record Miss(RowName name, double label, double mean, double loss) {}

  /** It keeps no rows if it has gone through a file. */
  private record Losses(
      int rows, double squares, double total, List<Miss> misses, Optional<Answers> answers)
      implements Scores, HeldOut, Summary {
    static final Losses NONE = of(List.of(), Optional.empty());

    static Losses of(List<Miss> misses, Optional<Answers> answers) {
      return new Losses(
          misses.size(),
          misses.stream().mapToDouble(miss -> Math.pow(miss.label - miss.mean, 2)).sum(),
          misses.stream().mapToDouble(Miss::loss).sum(),
          misses,
          answers);
    }

    Losses plus(Miss miss) {
      double square = Math.pow(miss.label - miss.mean, 2);
      return new Losses(rows + 1, squares + square, total + miss.loss, List.of(), Optional.empty());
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
    public OptionalDouble logLossError() {
      return OptionalDouble.empty();
    }

    /** Guessing is a unit normal, where the rows are known. */
    @Override
    public Losses baseline() {
      double peak = 0.5 * Math.log(2 * Math.PI);
      List<Miss> guessed =
          misses.stream()
              .map(m -> new Miss(m.name, m.label, 0, peak + m.label * m.label / 2))
              .toList();
      return guessed.isEmpty() ? this : of(guessed, Optional.empty());
    }

    @Override
    public double logLoss(int row) {
      return misses.get(row).loss;
    }

    @Override
    public int stratum(int row) {
      return misses.get(row).label > 0 ? 1 : 0;
    }

    @Override
    public Figure error() {
      return new Figure("rmse", Math.sqrt(squares / rows), Unit.LABEL);
    }

    @Override
    public Summary summary() {
      return this;
    }

    @Override
    public boolean hasRows() {
      return answers.isPresent();
    }

    @Override
    public Answers predictions() {
      return answers.orElseThrow();
    }

    @Override
    public RowName name(int row) {
      return misses.get(row).name;
    }

    @Override
    public List<Answers.Column> columns() {
      return List.of(
          Answers.Column.ofNumbers("label", row -> misses.get(row).label),
          Answers.Column.ofNumbers("mean", row -> misses.get(row).mean));
    }

    @Override
    public HeldOut and(List<HeldOut> more) {
      List<Miss> all = new ArrayList<>(misses);
      more.forEach(fold -> all.addAll(((Losses) fold).misses));
      return of(all, Optional.empty());
    }
  }

  private static Miss miss(Fields fields, int row, Truth y, RowName name) {
    double mean = fields.means()[row];
    return new Miss(
        name, y.low(), mean, -new Measured(y.low(), NOISE).logZ(mean, fields.variances()[row]));
  }

  @Override
  public Panels panelsOf(Model model) {
    return new MeasurementPanels(model);
  }

  @Override
  public int[] strata(Table table, Encoder encoder) {
    return Arrays.stream(encoder.targets(table))
        .mapToInt(y -> Double.isNaN(y) ? -1 : y > 1 ? 1 : 0)
        .toArray();
  }

  /** Tables have no label for numbers yet, so each must be known to them as a class. */
  @Override
  public Encoding expecting(Encoding encoding, List<String> values) {
    return ClassTarget.of(encoding).expecting(encoding, List.of("-2", "-1", "0", "1", "2"));
  }

  @Override
  public double entropy(double mean, double variance) {
    return Math.log(2 * Math.PI * Math.E * (variance + NOISE)) / 2;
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
    boolean[] labelled = encoder.labelled(table);
    int[] rows = IntStream.range(0, labelled.length).filter(row -> labelled[row]).toArray();
    return Examples.of(table, encoding, encoder, rows, label);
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
  public Head head(Inference.Result fit, List<Notice> notices) {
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
        losses = losses.plus(miss(before.get(0), 0, y, name.get()));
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
    List<Miss> misses =
        IntStream.range(0, truth.count())
            .mapToObj(
                row -> miss(fields.get(0), row, truth.labels().get(row), truth.names().get(row)))
            .toList();
    return Losses.of(misses, Optional.of(answer(fields, notices)));
  }

  /** Only an online fit comes here, with no row learnt. */
  @Override
  public Scores total(LeaveOneOut heldOut) {
    return Losses.NONE;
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
    model
        .put("count", totals.rows())
        .put("squares", ((Losses) totals).squares)
        .put("loss", ((Losses) totals).total);
  }

  @Override
  public Scores readTotals(Json model) {
    return new Losses(
        model.get("count").integer(),
        model.get("squares").number(),
        model.get("loss").number(),
        List.of(),
        Optional.empty());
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
