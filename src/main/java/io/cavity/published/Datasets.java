package io.cavity.published;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.evaluation.Split;
import io.cavity.table.Encoding;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The tables of the experiments, in a folder. */
record Datasets(Path folder) {
  Path require(String name) {
    Path file = folder.resolve(name + ".csv");
    if (!Files.isRegularFile(file)) {
      throw new InputException(
          Code.NO_SUCH_FILE,
          "There is no %s. Name the folder that holds it with {data}; the repository's is datasets.",
          Place.in(file));
    }
    return file;
  }

  Table table(String name) {
    return Tables.read(require(name));
  }

  Split split(String name) {
    return new Split(table(name + "-train"), table(name + "-test"));
  }

  /** The rows with no blank cell. */
  Table complete(String name) {
    Table table = table(name);
    IntPredicate isComplete =
        row -> table.columnNames().stream().noneMatch(column -> table.text(row, column).isEmpty());
    return table.rows(IntStream.range(0, table.rowCount()).filter(isComplete).toArray());
  }

  /** Both parts of a split, as one table. */
  Table joined(String name) {
    Split split = split(name);
    Encoding encoding =
        Encoding.fit(split.train(), Schema.defaults().scaling(Scaling.NONE), ignored -> {});
    List<double[]> rows = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (Table part : List.of(split.train(), split.test())) {
      rows.addAll(List.of(encoding.encoder().inputs(part)));
      IntStream.range(0, part.rowCount())
          .forEach(row -> labels.add(part.text(row, encoding.labelColumn())));
    }
    return Tables.of(rows.toArray(double[][]::new)).withColumn(encoding.labelColumn(), labels);
  }
}
