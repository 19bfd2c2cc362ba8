package io.cavity.targets;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.inference.SharedNoise;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Role;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows of a table that have a label, encoded.
 *
 * @param weights each above 0
 * @param keys the {@link GroupCodes code} of each row's cell in the column of groups, if there is
 *     one
 * @param groups a text that is shared by rows that are held out together, for their key, for their
 *     id or as copies; empty if there are no groups
 */
public record Examples(
    double[][] inputs,
    List<Truth> labels,
    List<RowName> names,
    double[] weights,
    List<String> keys,
    List<String> groups) {
  public static final Examples NONE =
      new Examples(new double[0][], List.of(), List.of(), new double[0], List.of(), List.of());

  /** These rows of a table, without their groups. */
  public static Examples of(
      Table table, Encoding encoding, Encoder encoder, int[] rows, IntFunction<Truth> label) {
    double[] weights = encoder.weights(table);

    return new Examples(
        encoder.inputs(rows.length == table.rowCount() ? table : table.rows(rows)),
        Arrays.stream(rows).mapToObj(label).toList(),
        Arrays.stream(rows).mapToObj(row -> RowName.of(table, encoding, row)).toList(),
        Vectors.of(rows.length, i -> weights[rows[i]]),
        List.of(),
        List.of());
  }

  /**
   * With the keys that their table gives them. A declared id needs none, as their names have it.
   */
  public Examples keyed(Table table, Encoding encoding, Encoder encoder) {
    boolean isByName = encoding.columnFor(Role.ID).equals(encoding.groupColumn());
    if (encoding.groupColumn().isEmpty() || isByName) {
      return this;
    }
    Table rows = table.rows(names.stream().mapToInt(name -> name.number() - 1).toArray());
    return new Examples(
        inputs, labels, names, weights, GroupCodes.of(encoder.groups(rows)), groups);
  }

  Examples grouped(List<String> units) {
    return new Examples(inputs, labels, names, weights, keys, units);
  }

  /** The same for rows that are only tested, which may lack their groups. */
  public Examples groupedIfGiven(Table table, Encoder encoder) {
    List<String> all = encoder.givenGroups(table);
    return all.isEmpty()
        ? this
        : grouped(GroupCodes.of(names.stream().map(name -> all.get(name.number() - 1)).toList()));
  }

  /** The same rows under another encoding. */
  public Examples recoded(double[][] otherInputs, UnaryOperator<Truth> relabel) {
    return new Examples(
        otherInputs, labels.stream().map(relabel).toList(), names, weights, keys, groups);
  }

  public Examples renamed(UnaryOperator<RowName> rename) {
    return new Examples(inputs, labels, names.stream().map(rename).toList(), weights, keys, groups);
  }

  /** For whatever outlives a fit that keeps no rows. */
  public Examples withoutInputs() {
    return withInputs(new double[0][]);
  }

  public Examples withInputs(double[][] others) {
    return new Examples(others, labels, names, weights, keys, groups);
  }

  /** With every weight so many times as large. */
  public Examples weighing(double scale) {
    return new Examples(inputs, labels, names, Vectors.times(scale, weights), keys, groups);
  }

  /** With the weights that a fit gives rows which mostly repeat the others of their group. */
  public Examples discounted(SharedNoise shared) {
    Map<String, Integer> sizes = new HashMap<>();
    groups.forEach(group -> sizes.merge(group, 1, Integer::sum));
    IntToDoubleFunction weight =
        i -> weights[i] * shared.discount(sizes.getOrDefault(groups.get(i), 1));
    return groups.isEmpty()
        ? this
        : new Examples(inputs, labels, names, Vectors.of(count(), weight), keys, groups);
  }

  public Examples select(int[] rows) {
    return new Examples(
        Vectors.rows(rows.length, i -> inputs[rows[i]]),
        Arrays.stream(rows).mapToObj(labels::get).toList(),
        Arrays.stream(rows).mapToObj(names::get).toList(),
        Vectors.pick(weights, rows),
        pick(keys, rows),
        pick(groups, rows));
  }

  private static List<String> pick(List<String> all, int[] rows) {
    return all.isEmpty() ? all : Arrays.stream(rows).mapToObj(all::get).toList();
  }

  /** These and then more, whose groups are yet to be found. */
  public Examples and(Examples more) {
    return new Examples(
        Stream.concat(Arrays.stream(inputs), Arrays.stream(more.inputs)).toArray(double[][]::new),
        Stream.concat(labels.stream(), more.labels.stream()).toList(),
        Stream.concat(names.stream(), more.names.stream()).toList(),
        Vectors.join(weights, more.weights),
        Words.concat(keys, more.keys),
        List.of());
  }

  public int count() {
    return labels.size();
  }

  /** Each row's group, counted from 0 in the order in which they appear. */
  public int[] groupNumbers() {
    Map<String, Integer> numbers = new HashMap<>();
    return groups.stream()
        .mapToInt(group -> numbers.computeIfAbsent(group, fresh -> numbers.size()))
        .toArray();
  }

  /** Refuses equal rows with different labels, which no noiseless field can explain. */
  public void requireConsistent(String source) {
    Map<List<Double>, Integer> seen = new HashMap<>();
    for (int i = 0; i < count(); i++) {
      // Adding zero makes −0 equal to 0.
      Integer first = seen.putIfAbsent(Arrays.stream(inputs[i]).mapToObj(x -> x + 0.0).toList(), i);
      if (first != null && !labels.get(first).equals(labels.get(i))) {
        throw new InputException(
            Code.CONTRADICTORY_ROWS,
            "%s: %s and %s have the same inputs but different labels, which noise 0 forbids. Set {noise} above 0, or allow wrong labels with {flip}.",
            Place.in(source),
            names.get(first),
            names.get(i));
      }
    }
  }
}
