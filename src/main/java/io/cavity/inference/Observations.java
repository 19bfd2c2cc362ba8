package io.cavity.inference;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.numerics.Vectors;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Encoded rows with their outcomes in each field.
 *
 * @param levels each row's position in the table
 * @param weights each row's, above 0: the power of its likelihood
 * @param groups a number that the rows of a group share; empty if there are no groups
 */
public record Observations(
    double[][] rows, int[] levels, OutcomeTable table, double[] weights, int[] groups) {
  /** Rows that count once, and are in no groups. */
  public Observations(double[][] rows, int[] levels, OutcomeTable table) {
    this(rows, levels, table, Vectors.of(levels.length, i -> 1), new int[0]);
  }

  public int count() {
    return levels.length;
  }

  public int fields() {
    return table.byField().size();
  }

  public Outcome outcome(int field, int row) {
    return table.byField().get(field).apply(levels[row]).weighing(weights[row]);
  }

  /** Those of one field, as a view that takes no memory. */
  public List<Outcome> outcomes(int field) {
    return new AbstractList<>() {
      @Override
      public Outcome get(int row) {
        return outcome(field, row);
      }

      @Override
      public int size() {
        return count();
      }
    };
  }

  public int stratum(int row) {
    return table.strata()[levels[row]];
  }

  /** How many rows each stratum has. */
  public double[] sizes() {
    return byStratum(i -> 1);
  }

  public double[] weightByStratum() {
    return byStratum(i -> weights[i]);
  }

  private double[] byStratum(IntToDoubleFunction value) {
    double[] totals = new double[table.stratumCount()];
    IntStream.range(0, count()).forEach(i -> totals[stratum(i)] += value.applyAsDouble(i));
    return totals;
  }

  /** Those of some rows that are in one stratum. */
  public int[] inStratum(int stratum, IntStream some) {
    return some.filter(i -> stratum(i) == stratum).toArray();
  }

  public boolean hasGroups() {
    return groups.length > 0;
  }

  /** The rows of each group, in the order in which the groups first appear. */
  public List<int[]> members() {
    Map<Integer, IntStream.Builder> members = new LinkedHashMap<>();
    IntStream.range(0, groups.length)
        .forEach(i -> members.computeIfAbsent(groups[i], group -> IntStream.builder()).add(i));
    return members.values().stream().map(group -> group.build().toArray()).toList();
  }

  /** How far the rows of a group agree in their stratum: 0 as if by chance, and 1 always. */
  public double agreementInGroups() {
    double chance = agreement(IntStream.range(0, count()).toArray());
    double within =
        members().stream()
            .filter(group -> group.length > 1)
            .mapToDouble(this::agreement)
            .average()
            .orElse(chance);
    return chance < 1 ? (within - chance) / (1 - chance) : 0;
  }

  /** The share of the pairs among these rows that are in one stratum. */
  private double agreement(int[] some) {
    double[] sizes = select(some).sizes();
    return some.length < 2
        ? 1
        : (Vectors.dot(sizes, sizes) - some.length) / some.length / (some.length - 1.0);
  }

  /** Without rows or groups. */
  public static Observations none() {
    return new Observations(
        new double[0][], new int[0], new OutcomeTable(new Outcome[1][0], new int[0]));
  }

  /** What is held out at once: each group, or without groups each row. */
  public List<int[]> units() {
    return hasGroups()
        ? members()
        : IntStream.range(0, count()).mapToObj(row -> new int[] {row}).toList();
  }

  public Observations select(int[] chosen) {
    return new Observations(
        Vectors.rows(chosen.length, i -> rows[chosen[i]]),
        Arrays.stream(chosen).map(i -> levels[i]).toArray(),
        table,
        Vectors.pick(weights, chosen),
        hasGroups() ? Arrays.stream(chosen).map(i -> groups[i]).toArray() : groups);
  }

  /** With each row's noise so many times as large. No factors change nothing. */
  public Observations noisier(double[] times) {
    if (times.length == 0) {
      return this;
    }
    Outcome[][] byField = new Outcome[fields()][count()];
    for (int k = 0; k < byField.length; k++) {
      IntFunction<Outcome> before = table.byField().get(k);
      Arrays.setAll(byField[k], i -> before.apply(levels[i]).noisier(times[i]));
    }
    int[] own = IntStream.range(0, count()).toArray();
    OutcomeTable each = new OutcomeTable(byField, Arrays.stream(own).map(this::stratum).toArray());
    return new Observations(rows, own, each, weights, groups);
  }

  /** The rows from one up to, but without, another. */
  /** The same outcomes at other inputs. */
  public Observations withRows(double[][] others) {
    return new Observations(others, levels, table, weights, groups);
  }

  public Observations slice(int from, int to) {
    return select(IntStream.range(from, to).toArray());
  }

  /** Up to this many of the rows, in their own order. */
  public Observations sample(int size, SplittableRandom random) {
    IntStream.Builder chosen = IntStream.builder();
    for (int i = 0, wanted = size; i < count() && wanted > 0; i++) {
      if (random.nextInt(count() - i) < wanted) {
        chosen.add(i);
        wanted--;
      }
    }
    return select(chosen.build().toArray());
  }
}
