package io.cavity.explain;

import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.inference.JointField;
import io.cavity.io.Json;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.report.Figures;
import io.cavity.targets.Answers;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;

/**
 * A subject that is one number for each row, which rises with the model's one field. Reasons and
 * effects are in its units.
 *
 * @param name such as "predicted price"
 */
record Amounts(Model model, String name, ToDoubleBiFunction<Answers, Integer> amount)
    implements Subject {
  /**
   * @param spread of the amounts of typical rows
   */
  record Amount(String score, double value, double spread) implements Assertion {
    @Override
    public String predicted() {
      return spell(value);
    }

    @Override
    public String unit() {
      return "prediction";
    }

    @Override
    public String spell(double other) {
      boolean isFaint = other == value && Math.abs(value) < spread / 10;
      return Figures.within(other, (isFaint ? Math.abs(value) : spread) / 100);
    }

    @Override
    public Json.Fields json() {
      return Json.object().put("predicted", value);
    }

    @Override
    public String opening(double base) {
      return "The %s is %s, against %s on average.".formatted(score, predicted(), spell(base));
    }

    @Override
    public String noun() {
      return "prediction";
    }

    @Override
    public int side(double base) {
      return value >= base ? 1 : -1;
    }

    @Override
    public double leastReason() {
      return spread / 50;
    }
  }

  @Override
  public int scores() {
    return 1;
  }

  @Override
  public double score(Answers answers, int row, int k) {
    return amount.applyAsDouble(answers, row);
  }

  @Override
  public int explained(Answers answers, int row) {
    return 0;
  }

  @Override
  public Amount claim(Answers answers, int row, Answers typical) {
    double[] all = all(typical);
    double mean = Vectors.mean(all);
    double spread = Vectors.mean(Vectors.of(all.length, i -> Math.abs(all[i] - mean)));
    double rounding = mean == 0 ? 1e-8 : 1e-10 * Math.abs(mean);
    return new Amount(name, score(answers, row, 0), Math.max(spread, rounding));
  }

  private double[] all(Answers answers) {
    return Vectors.of(answers.size(), row -> score(answers, row, 0));
  }

  @Override
  public List<Integer> shown() {
    return List.of(0);
  }

  @Override
  public Effect.Scale scale(int k) {
    return new Effect.Scale(name, Optional.empty());
  }

  /**
   * The mean moves with a weighted mean of the fields, each weighted by its row's slope. The band
   * shifts every field by that mean's quantiles, so it keeps to any floor or ceiling.
   */
  @Override
  public List<Level> levels(Answers answers, List<JointField> fields) {
    Fields at = answers.fields().get(0);
    double step = Math.sqrt(Vectors.mean(at.variances()));
    double[] rises = Vectors.minus(shifted(at, step), shifted(at, -step));
    double[] shares = Vectors.shares(Vectors.of(rises.length, b -> Math.abs(rises[b])));
    double reach =
        Normal.quantile((1 + Effect.LEVEL) / 2)
            * Math.sqrt(Math.max(0, fields.get(0).varianceOf(shares)));
    return List.of(
        new Level(
            Vectors.mean(shifted(at, 0)),
            Vectors.mean(shifted(at, -reach)),
            Vectors.mean(shifted(at, reach))));
  }

  private double[] shifted(Fields at, double by) {
    Fields moved = new Fields(Vectors.of(at.count(), b -> at.means()[b] + by), at.variances());
    return all(model.head().answer(List.of(moved.noisier(at.noises())), List.of()));
  }
}
