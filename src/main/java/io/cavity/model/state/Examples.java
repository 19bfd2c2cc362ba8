package io.cavity.model.state;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.inference.Observations;
import io.cavity.model.RowName;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a table that have a label, encoded.
 *
 * @param labels each row's position among the classes
 */
public record Examples(double[][] inputs, int[] labels, List<RowName> names) {
  public static final Examples NONE = new Examples(new double[0][], new int[0], List.of());

  public static Examples of(Table table, Encoding encoding, Encoder encoder) {
    int[] all = encoder.labels(table);
    int[] kept = IntStream.range(0, all.length).filter(row -> all[row] >= 0).toArray();
    Optional<String> id = encoding.idColumn().flatMap(table::findColumn);
    return new Examples(
        encoder.inputs(kept.length == all.length ? table : table.rows(kept)),
        Arrays.stream(kept).map(row -> all[row]).toArray(),
        Arrays.stream(kept)
            .mapToObj(
                row -> new RowName(row + 1, table.place(row), id.map(c -> table.text(row, c))))
            .toList());
  }

  /** The place of the first row of its table that is not here. */
  public Place firstGap(Table table) {
    int row = 0;
    while (row < count() && names.get(row).number() == row + 1) {
      row++;
    }
    return table.placeOf(row);
  }

  /** The same, if they came from just these rows of a table. */
  public Examples numberedAs(int[] rows) {
    return new Examples(
        inputs,
        labels,
        names.stream()
            .map(name -> new RowName(rows[name.number() - 1] + 1, name.place(), name.id()))
            .toList());
  }

  /** These and then more. */
  public Examples and(Examples more) {
    return new Examples(
        Stream.concat(Arrays.stream(inputs), Arrays.stream(more.inputs)).toArray(double[][]::new),
        IntStream.concat(Arrays.stream(labels), Arrays.stream(more.labels)).toArray(),
        Stream.concat(names.stream(), more.names.stream()).toList());
  }

  Examples last(int most) {
    int from = Math.max(0, count() - most);
    return new Examples(
        Arrays.copyOfRange(inputs, from, count()),
        Arrays.copyOfRange(labels, from, count()),
        names.subList(from, count()));
  }

  public List<RowKey> keys(Encoding encoding) {
    return RowKey.of(encoding, inputs, row -> names.get(row).id());
  }

  public int count() {
    return labels.length;
  }

  public Observations observations(Encoding encoding) {
    return new Observations(inputs, labels, encoding.classes().size());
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
