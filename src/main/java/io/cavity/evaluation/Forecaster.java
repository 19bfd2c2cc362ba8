package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.model.Trainer;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Forecasts the log loss at multiples of a table's rows, from one tuned fit and from fits of halves
 * of the rows at its values. The ratio to today's loss is the geometric mean of two estimates: how
 * far the loss fell from a half to the whole, and how far it must fall if the cavity variances go
 * on shrinking as they did. Both hold the tuned values, so a steep fall is made steeper.
 *
 * <p>The loss of a density has no natural 0, so its ratios are those of e^loss, which goes with the
 * size of the errors.
 *
 * @param times the multiples, each 1 or more
 */
public record Forecaster(List<Double> times) {
  private static final double MOST_TIMES = 1000;
  private static final int LEAST_ROWS = 20;

  /** So many times the rows are cut in two. A large table needs only one cut. */
  private static final int CUTS = 4;

  private static final int LARGE = 2000;

  /**
   * A loss that falls by d nats a doubling at held values falls by this times d² more once it is
   * tuned again.
   */
  private static final double RETUNING = 2;

  /**
   * The deviation of the ratio's logarithm, for each doubling and for each nat of gain. These three
   * constants were chosen on the tables of the forecast benchmark.
   */
  private static final double DOUBT_PER_DOUBLING = 0.03;

  private static final double DOUBT_PER_GAIN = 0.45;

  /**
   * The expectation over a future mean is a sum at steps of this many deviations, and so many to
   * each side.
   */
  private static final double STEP = 0.25;

  private static final int STEPS = 20;

  public Forecaster {
    times = times.stream().sorted().distinct().toList();
    if (times.isEmpty()) {
      throw new InputException(Code.BAD_VALUE, "{times} must name one multiple or more.");
    }
    times.forEach(k -> Require.that(k >= 1 && k <= MOST_TIMES, "{times}", "from 1 to 1000", k));
  }

  /** At 2 and 4 times the rows. */
  public static Forecaster defaults() {
    return new Forecaster(List.of(2.0, 4.0));
  }

  /**
   * One half beside the same rows in the whole fit.
   *
   * @param shrinking the mean logarithm of a cavity variance in the whole over that in the half
   */
  private record Half(double shrinking, double loss, double wholeLoss, double weight) {}

  public Forecast run(Trainer trainer, Table table) {
    trainer
        .method()
        .requireLeaveOneOut(
            "A forecast needs the leave-one-out estimate, which {method online} lacks.");
    Model model = trainer.model(table);
    Scores now = model.selfAssessment();
    List<int[]> units = units(model, table);
    if (now.rows() < LEAST_ROWS || units.size() < 4) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "%s is too small for a forecast, which needs %s rows with a label, and 4 groups if there are any.",
          Place.in(table.source()),
          LEAST_ROWS);
    }
    List<Half> halves =
        Jobs.map(
            trainer.switchedTo(model.origin().method()).inherit(model),
            "Fitting halves",
            now.rows() / 2,
            model.target(),
            halves(units, now, new Random(trainer.seed())),
            (rows, each) ->
                Jobs.within("In a half of the rows", () -> half(each, model, table, rows)));
    double shrinking =
        Math.min(0, halves.stream().mapToDouble(Half::shrinking).average().orElseThrow());
    double weight = halves.stream().mapToDouble(Half::weight).sum();
    double fall =
        gain(
            now,
            halves.stream().mapToDouble(Half::wholeLoss).sum() / weight,
            halves.stream().mapToDouble(Half::loss).sum() / weight);
    double noise = relativeError(now, units);
    List<Forecast.Point> points = new ArrayList<>();
    double gain = 0;
    for (double k : times) {
      double doublings = Math.log(k) / Math.log(2);
      double byVariances =
          gain(now, expectedLoss(model, Math.exp(shrinking * doublings)), expectedLoss(model, 1));
      double held = Math.min(0, (byVariances + fall * doublings) / 2);
      // Halves may beat the whole by chance, but more rows never forecast a higher loss than fewer.
      gain = Math.min(gain, k == 1 ? 0 : held - RETUNING * held * held / doublings);
      double reach =
          Normal.quantile((1 + Forecast.LEVEL) / 2)
              * Math.hypot(noise, DOUBT_PER_DOUBLING * doublings - DOUBT_PER_GAIN * gain);
      double loss = after(now, gain);
      double low = after(now, gain - reach);
      double high = after(now, gain + reach);
      points.add(
          new Forecast.Point(k, Math.round(k * now.rows()), loss, Math.exp(gain), low, high));
    }
    return new Forecast(model, points, model.notices());
  }

  /** The logarithm of the ratio of two mean losses of such rows. */
  private static double gain(Scores rows, double loss, double before) {
    return rows.isDensity() ? loss - before : logRatio(loss, before);
  }

  private static double after(Scores now, double gain) {
    return now.isDensity() ? now.logLoss() + gain : now.logLoss() * Math.exp(gain);
  }

  private static double logRatio(double part, double whole) {
    return part > 0 && whole > 0 ? Math.log(part / whole) : 0;
  }

  /** The fit's rows, as the groups that come together. */
  private static List<int[]> units(Model model, Table table) {
    int[] all = IntStream.range(0, model.selfAssessment().rows()).toArray();
    List<String> groups =
        Strata.groups(rowsOf(model, table, all), model.encoding(), model.target());
    Map<Object, IntStream.Builder> units = new LinkedHashMap<>();
    for (int i : all) {
      units
          .computeIfAbsent(groups.isEmpty() ? i : groups.get(i), first -> IntStream.builder())
          .add(i);
    }
    return units.values().stream().map(rows -> rows.build().toArray()).toList();
  }

  private static Table rowsOf(Model model, Table table, int[] ofFit) {
    return table.rows(
        Arrays.stream(ofFit).map(i -> model.selfAssessment().name(i).number() - 1).toArray());
  }

  /** Each cut gives two, with the strata in proportion. */
  private static List<int[]> halves(List<int[]> units, Scores now, Random random) {
    List<int[]> halves = new ArrayList<>();
    for (int cut = 0; cut < (now.rows() > LARGE ? 1 : CUTS); cut++) {
      List<int[]> order = new ArrayList<>(units);
      Collections.shuffle(order, random);
      order.sort(Comparator.comparingInt(unit -> now.stratum(unit[0])));
      for (int side = 0; side < 2; side++) {
        halves.add(
            IntStream.iterate(side, i -> i < order.size(), i -> i + 2)
                .flatMap(i -> Arrays.stream(order.get(i)))
                .sorted()
                .toArray());
      }
    }
    return halves;
  }

  private static Half half(Trainer trainer, Model model, Table table, int[] rows) {
    Scores whole = model.selfAssessment();
    Table part = model.encoding().anchored(rowsOf(model, table, rows));
    Scores half = trainer.model(part, model.encoding()).selfAssessment();
    DoubleSummaryStatistics shrinking = new DoubleSummaryStatistics();
    for (int k = 0; k < whole.predictions().fields().size(); k++) {
      double[] all = whole.predictions().fields().get(k).variances();
      double[] own = half.predictions().fields().get(k).variances();
      IntStream.range(0, rows.length)
          .forEach(i -> shrinking.accept(logRatio(all[rows[i]], own[i])));
    }
    return new Half(
        shrinking.getAverage(),
        half.logLoss() * half.weight(),
        Vectors.sum(rows.length, i -> loss(whole, rows[i])),
        half.weight());
  }

  private static double loss(Scores rows, int row) {
    return rows.weight(row) * rows.logLoss(row);
  }

  /** The standard error of today's loss, as a gain. */
  private static double relativeError(Scores now, List<int[]> units) {
    double squares = 0;
    for (int[] unit : units) {
      squares +=
          Math.pow(
              Arrays.stream(unit)
                  .mapToDouble(i -> loss(now, i) - now.weight(i) * now.logLoss())
                  .sum(),
              2);
    }
    double error = Math.sqrt(squares) / now.weight();
    return now.isDensity() ? error : now.logLoss() > 0 ? error / now.logLoss() : 0;
  }

  /**
   * Once each cavity variance λ has shrunk to λ′, its mean will be m′ ~ N(m, λ − λ′), and its label
   * will cost the entropy of the prediction.
   */
  private static double expectedLoss(Model model, double shrunk) {
    Scores now = model.selfAssessment();

    double total = 0;
    for (Fields field : now.predictions().fields()) {
      for (int i = 0; i < field.count(); i++) {
        double spread = Math.sqrt(field.variances()[i] * (1 - shrunk));
        for (int step = -STEPS; step <= STEPS; step++) {
          double mean = field.means()[i] + step * STEP * spread;
          double entropy = model.head().entropy(mean, field.variances()[i] * shrunk);
          total += now.weight(i) * Normal.density(step * STEP) * entropy;
        }
      }
    }
    return total * STEP / now.weight();
  }
}
