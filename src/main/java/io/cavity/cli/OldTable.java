package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.cavity.InputException;
import io.cavity.io.JsonText;
import io.cavity.pages.Targets;
import io.cavity.table.ReadOptions;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.table.cell.NameIndex;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The file that a table is to replace, as far as its header tells. It is known by its content,
 * since its name may mislead.
 *
 * @param columns empty if it is no table
 */
record OldTable(List<String> columns) {
  /** The keys of Cavity's JSON where it has no rows. */
  private static final List<String> NO_ROWS = List.of("rows", "warnings", "notices");

  private static final int LONGEST_HEADER = 1 << 20;

  static OldTable of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(LONGEST_HEADER);
      List<String> keys = JsonText.keysOfFirstRow(new ByteArrayInputStream(start));
      String text = new String(start, UTF_8);
      if (!keys.isEmpty()) {
        return new OldTable(keys);
      }
      return new OldTable(text.startsWith("PAR1") ? ofParquet(file) : ofText(text));
    }
  }

  private static List<String> ofParquet(Path file) {
    try (TableReader reader = Tables.open(file, ReadOptions.defaults())) {
      return reader.next(1).orElseThrow().columnNames();
    } catch (InputException noTable) {
      return List.of();
    }
  }

  /** As Cavity writes it, so nothing is guessed. */
  private static List<String> ofText(String start) {
    char delimiter = start.lines().limit(1).anyMatch(line -> line.contains("\t")) ? '\t' : ',';
    CsvReaderBuilder csv = CsvReader.builder().fieldSeparator(delimiter);
    try (Stream<CsvRecord> records = csv.ofCsvRecord(start).stream()) {
      return records.findFirst().map(CsvRecord::getFields).orElse(List.of());
    } catch (CsvParseException noTable) {
      return List.of();
    }
  }

  /** Whether it has Cavity's own output columns: all of them, or some and no others. */
  boolean isPredictions() {
    return columns.equals(NO_ROWS) || Targets.arePredictions(columns);
  }

  /** Whether these names, as a user may spell them, are its columns in order. */
  boolean hasHeader(List<String> names) {
    NameIndex index = new NameIndex(columns);
    return !columns.isEmpty()
        && names.stream()
            .map(index::find)
            .distinct()
            .toList()
            .equals(IntStream.range(0, columns.size()).boxed().toList());
  }
}
