package io.cavity.targets;

import io.cavity.Noticed;
import io.cavity.inference.Fields;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** What a model says of some rows, which count from 0. */
public interface Answers extends Noticed {
  /** One thing that is said of every row. */
  record Column(String heading, OutputColumn.Kind kind, IntFunction<Json> cell) {
    public static Column ofTexts(String heading, IntFunction<String> text) {
      return new Column(heading, OutputColumn.Kind.TEXT, row -> new Json.Text(text.apply(row)));
    }

    public static Column ofWholes(String heading, IntToDoubleFunction value) {
      return new Column(heading, OutputColumn.Kind.WHOLE, ofNumbers(heading, value).cell);
    }

    public static Column ofNumbers(String heading, IntToDoubleFunction value) {
      return new Column(
          heading, OutputColumn.Kind.REAL, row -> new Json.Numeral(value.applyAsDouble(row)));
    }
  }

  int size();

  /** Those that the answers were made from. */
  List<Fields> fields();

  /** As {@code predict} writes them. It refuses what it has no answer to. */
  List<Column> columns(Asked asked);

  /** How unsure the answer for a row is, for choosing rows to label. */
  double uncertainty(int row);

  /** The mutual information of a row's label and its fields, in bits. */
  double information(int row);

  /** For each row, how far two draws from the posterior would disagree on its label. */
  double[] disagreements(long seed);
}
