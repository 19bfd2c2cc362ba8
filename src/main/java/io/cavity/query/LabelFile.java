package io.cavity.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.io.WholeFile;
import io.cavity.query.Labelling.Answer;
import io.cavity.report.RowWriter;
import io.cavity.table.ReadOptions;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * The answers of {@code label}, as CSV in the order given: row, the id if there is one, label
 * (blank for a skip), and a checksum of the row's cells, which finds it again in a pool that was
 * sorted.
 */
public final class LabelFile {
  private final Path file;
  private final Table pool;
  private final Optional<String> id;
  private final boolean trustsId;
  private final String label;
  private final List<String> cells;
  private byte[] lastSeen;

  /** The file need not exist yet. */
  public LabelFile(Path file, Labelling start) throws IOException {
    this.file = file;
    pool = start.table();
    id = start.encoding().idColumn();
    trustsId = start.encoding().hasDeclaredId();
    label = start.encoding().labelColumn();
    cells =
        pool.columnNames().stream()
            .filter(
                name ->
                    !name.equals(label)
                        && start.ignored().stream()
                            .noneMatch(other -> pool.column(other).equals(name)))
            .sorted()
            .toList();
    lastSeen = bytes();
  }

  private byte[] bytes() throws IOException {
    return Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
  }

  /** The answers for {@link Labelling#with}, but for those that the pool itself has by now. */
  public List<Answer> read() {
    if (lastSeen.length == 0) {
      return List.of();
    }
    Table saved = Tables.read(file, ReadOptions.defaults().header(true));
    if (List.of("row", "label", "check").stream()
        .anyMatch(name -> saved.findColumn(name).isEmpty())) {
      throw new InputException(
          Code.DAMAGED_FILE,
          "%s is not a file of answers, with row, label and check. Name another with {labels}.",
          Place.in(file));
    }
    List<Answer> answers = new ArrayList<>();
    Set<Integer> taken = new HashSet<>();
    for (int line = 0; line < saved.rowCount(); line++) {
      int row = find(saved, line, taken);
      taken.add(row);
      Answer answer = new Answer(row, saved.text(line, "label"));
      String given = pool.text(row, label);
      if (given.isEmpty()) {
        answers.add(answer);
      } else if (!answer.isSkip() && !given.equalsIgnoreCase(answer.label())) {
        throw new InputException(
            Code.CHANGED_FILE,
            "%s says '%s', but %s, %s now says '%s'. Correct one of them.",
            Place.in(file).row(saved.place(line)),
            answer.label(),
            pool.source(),
            pool.place(row),
            given);
      }
    }
    return answers;
  }

  private int find(Table saved, int line, Set<Integer> taken) {
    String number = saved.text(line, "row");
    String name = trustsId && saved.findColumn("id").isPresent() ? saved.text(line, "id") : "";
    int likely = number.matches("\\d{1,9}") ? Integer.parseInt(number) - 1 : 0;
    return IntStream.concat(IntStream.of(likely), IntStream.range(0, pool.rowCount()))
        .filter(row -> row >= 0 && row < pool.rowCount() && !taken.contains(row))
        .filter(
            row ->
                name.isEmpty()
                    ? check(row).equalsIgnoreCase(saved.text(line, "check"))
                    : name.equals(pool.text(row, id.orElseThrow())))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Code.CHANGED_FILE,
                    "%s: row %s of %s has changed or gone since it was labelled. Restore it, delete that line, or name another file with {labels}.",
                    Place.in(file).row(saved.place(line)),
                    number,
                    pool.source()));
  }

  /** With a letter in front, so that no spreadsheet takes it for a number. */
  private String check(int row) {
    CRC32 crc = new CRC32();
    cells.forEach(column -> crc.update((pool.text(row, column) + "\n").getBytes(UTF_8)));
    return "c" + Long.toHexString(crc.getValue());
  }

  /** Refuses to replace what another program has written since. */
  public void write(List<Answer> answers) throws IOException {
    if (!Arrays.equals(bytes(), lastSeen)) {
      throw new InputException(
          Code.CHANGED_FILE,
          "Something else has changed %s, so the last answer is not saved. Start again to go on from that file.",
          Place.in(file));
    }
    List<String> header = new ArrayList<>(List.of("row", "label", "check"));
    id.ifPresent(column -> header.add(1, "id"));
    WholeFile.write(
        file,
        out -> {
          RowWriter csv = RowWriter.csv(out, header);
          for (Answer answer : answers) {
            List<Json> line = new ArrayList<>(List.of(new Json.Numeral(answer.row() + 1)));
            id.ifPresent(column -> line.add(new Json.Text(pool.text(answer.row(), column))));
            line.addAll(List.of(new Json.Text(answer.label()), new Json.Text(check(answer.row()))));
            csv.row(line);
          }
          csv.finish();
        });
    lastSeen = bytes();
  }
}
