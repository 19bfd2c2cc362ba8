package io.cavity.model.state;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.inference.Observations;
import io.cavity.likelihood.Signs;
import io.cavity.model.RowName;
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
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a table that have a label, encoded.
 *
 * @param labels each row's position among the classes
 * @param weights each above 0
 * @param groups the {@link GroupCodes code} that the rows of a group share; empty if there are no
 *     groups
 */
public record Examples(
    double[][] inputs, int[] labels, List<RowName> names, double[] weights, List<String> groups) {
  public static final Examples NONE =
      new Examples(new double[0][], new int[0], List.of(), new double[0], List.of());

  public static Examples of(Table table, Encoding encoding, Encoder encoder) {
    int[] all = encoder.labels(table);
    double[] weights = encoder.weights(table);
    int[] kept = IntStream.range(0, all.length).filter(row -> all[row] >= 0).toArray();
    Optional<String> id =
        encoding.idColumn().filter(column -> encoding.hasDeclaredId()).flatMap(table::findColumn);
    return new Examples(
        encoder.inputs(kept.length == all.length ? table : table.rows(kept)),
        Arrays.stream(kept).map(row -> all[row]).toArray(),
        Arrays.stream(kept)
            .mapToObj(
                row -> new RowName(row + 1, table.place(row), id.map(c -> table.text(row, c))))
            .toList(),
        Vectors.of(kept.length, i -> weights[kept[i]]),
        List.of());
  }

  /** The same with their groups, which rows that are only tested do not need. */
  public static Examples toLearn(Table table, Encoding encoding, Encoder encoder) {
    Examples plain = of(table, encoding, encoder);
    if (encoding.columnFor(Role.GROUP).isEmpty()) {
      return plain;
    }
    Table rows = table.rows(plain.names.stream().mapToInt(name -> name.number() - 1).toArray());
    return new Examples(
        plain.inputs,
        plain.labels,
        plain.names,
        plain.weights,
        GroupCodes.of(encoder.groups(rows)));
  }

  /** The same rows under another encoding. */
  public Examples recoded(double[][] otherInputs, int[] otherLabels) {
    return new Examples(otherInputs, otherLabels, names, weights, groups);
  }

  public Examples renamed(UnaryOperator<RowName> rename) {
    return new Examples(inputs, labels, names.stream().map(rename).toList(), weights, groups);
  }

  /** The same, if they came from just these rows of a table. */
  public Examples numberedAs(int[] rows) {
    return renamed(name -> new RowName(rows[name.number() - 1] + 1, name.place(), name.id()));
  }

  /** These and then more. */
  public Examples and(Examples more) {
    return new Examples(
        Stream.concat(Arrays.stream(inputs), Arrays.stream(more.inputs)).toArray(double[][]::new),
        IntStream.concat(Arrays.stream(labels), Arrays.stream(more.labels)).toArray(),
        Stream.concat(names.stream(), more.names.stream()).toList(),
        Vectors.join(weights, more.weights),
        Words.concat(groups, more.groups));
  }

  Examples last(int most) {
    int from = Math.max(0, count() - most);
    return new Examples(
        Arrays.copyOfRange(inputs, from, count()),
        Arrays.copyOfRange(labels, from, count()),
        names.subList(from, count()),
        Arrays.copyOfRange(weights, from, count()),
        List.of());
  }

  public List<RowKey> keys(Encoding encoding) {
    return RowKey.of(encoding, inputs, row -> names.get(row).id());
  }

  public int count() {
    return labels.length;
  }

  public Observations observations(Encoding encoding) {
    return new Observations(
        inputs, labels, Signs.table(encoding.classes().size()), weights, groupNumbers());
  }

  /** Each row's group, counted from 0 in the order in which they appear. */
  public int[] groupNumbers() {
    Map<String, Integer> numbers = new HashMap<>();
    return groups.stream()
        .mapToInt(group -> numbers.computeIfAbsent(group, fresh -> numbers.size()))
        .toArray();
  }

  public boolean isWeighted() {
    return Arrays.stream(weights).anyMatch(weight -> weight != 1);
  }

  /** Refuses equal rows with different labels, which no noiseless field can explain. */
  public void requireConsistent(String source) {
    Map<List<Double>, Integer> seen = new HashMap<>();
    for (int i = 0; i < count(); i++) {
      // Adding zero makes −0 equal to 0.
      Integer first = seen.putIfAbsent(Arrays.stream(inputs[i]).mapToObj(x -> x + 0.0).toList(), i);
      if (first != null && labels[first] != labels[i]) {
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
