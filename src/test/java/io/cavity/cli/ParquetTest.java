package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.InputException;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Python and Spark tests check against other writers and readers. */
class ParquetTest {
  @TempDir static Path folder;
  private static Path parquet;
  private static Path csv;

  @BeforeAll
  static void predict() {
    Path model = folder.resolve("loans.cavity");
    parquet = folder.resolve("rows.parquet");
    csv = folder.resolve("rows.csv");
    Run.cavity("fit datasets/loans.csv --ignore customer --kernel rbf --tune none --out %s", model)
        .succeeded();
    for (Path out : List.of(parquet, csv)) {
      Run.cavity("predict %s datasets/loans-later.csv --keep home --out %s", model, out)
          .succeeded();
    }
  }

  private static List<String> cells(Path file) {
    Table table = Tables.read(file);
    return table.columnNames().stream()
        .flatMap(
            name ->
                IntStream.range(0, table.rowCount())
                    .mapToObj(row -> name + "=" + table.text(row, name)))
        .toList();
  }

  @Test
  void holdsWhatCsvDoes() {
    assertThat(cells(parquet)).isNotEmpty().isEqualTo(cells(csv));
  }

  @Test
  void aChangedByteGivesAClearErrorOrTheSameValues() throws IOException {
    byte[] sound = Files.readAllBytes(parquet);
    List<String> values = values(parquet);
    SplittableRandom random = new SplittableRandom(0);
    int refused = 0;
    for (int trial = 0; trial < 60; trial++) {
      byte[] bytes = sound.clone();
      bytes[random.nextInt(4, bytes.length)] ^= (byte) random.nextInt(1, 256);
      try {
        assertThat(values(Files.write(folder.resolve("damaged.parquet"), bytes))).isEqualTo(values);
      } catch (InputException e) {
        assertThat(e).hasMessageContaining("damaged.parquet");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(40);
  }

  /** No checksum covers the names. */
  private static List<String> values(Path file) {
    return cells(file).stream().map(cell -> cell.substring(cell.indexOf('='))).toList();
  }
}
