package io.cavity.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Claim;
import io.cavity.io.Json;
import io.cavity.query.Labelling.Answer;
import io.cavity.report.CsvRows;
import io.cavity.report.RowWriter;
import io.cavity.table.ReadOptions;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * The answers of {@code label}, as CSV in the order given: row, the id if there is one, label
 * (blank for a skip), and a checksum of the row's cells, which finds it again in a pool that was
 * sorted.
 */
public final class LabelFile {
  /** Before the checksum of a line that was taken back, and stays only for the user's remarks. */
  private static final String UNDONE = "undone ";

  private static final List<String> OWN = List.of("row", "label", "check");

  private final Claim claim;
  private final Path file;
  private final Labelling start;
  private final Table pool;
  private final Optional<String> id;
  private final boolean trustsId;
  private final boolean ignores;
  private final String label;
  private final List<String> cells;

  /** The columns that the user has added, and their cells for each row of the pool. */
  private final List<String> added = new ArrayList<>();

  private final Map<Integer, List<String>> remarks = new TreeMap<>();

  /** The checksums of rows that have changed since they were labelled, which stay as evidence. */
  private final Map<Integer, String> oldChecks = new HashMap<>();

  /** Answers that the pool itself has by now. */
  private final List<Answer> settled = new ArrayList<>();

  /** The file need not exist yet. */
  public LabelFile(Claim claim, Labelling start) {
    this.claim = claim;
    file = claim.file();
    this.start = start;
    pool = start.table();
    id = start.encoding().idColumn();
    trustsId = start.encoding().hasDeclaredId();
    label = start.encoding().labelColumn();
    ignores = pool.columnNames().stream().anyMatch(start::ignores);
    cells =
        pool.columnNames().stream()
            .filter(name -> !start.fills(name) && !start.ignores(name))
            .sorted()
            .toList();
  }

  /**
   * Whether text starts with the header of such a file, in any dialect and with any more columns.
   */
  public static boolean startsLikeOne(String text) {
    return List.of(
            text.lines()
                .findFirst()
                .orElse("")
                .toLowerCase(Locale.ROOT)
                .replace("\0", "")
                .split("[^a-z_ ]+"))
        .containsAll(OWN);
  }

  /** The answers for {@link Labelling#with}, but for those that the pool itself has by now. */
  public List<Answer> read(List<Notice> notices) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) == 0) {
      return List.of();
    }
    Table saved = Tables.read(file, ReadOptions.defaults().header(true));
    if (OWN.stream().anyMatch(name -> saved.findColumn(name).isEmpty())) {
      throw new InputException(
          Code.DAMAGED_FILE,
          "%s is not a file of answers, with row, label and check. Name another with {labels}.",
          Place.in(file));
    }
    added.addAll(saved.columnNames());
    OWN.forEach(name -> added.remove(saved.column(name)));
    id.flatMap(column -> saved.findColumn("id")).ifPresent(added::remove);
    List<Integer> changed = new ArrayList<>();
    List<Answer> answers = new ArrayList<>();
    Set<Integer> taken = new HashSet<>();
    for (int line = 0; line < saved.rowCount(); line++) {
      int row = find(saved, line, taken);
      taken.add(row);
      int at = line;
      remarks.put(row, added.stream().map(column -> saved.text(at, column)).toList());
      String check = saved.text(line, "check");
      if (check.startsWith(UNDONE)) {
        continue;
      }
      if (!check.isEmpty() && !check(row).equalsIgnoreCase(check)) {
        changed.add(line);
        oldChecks.put(row, check);
      }
      Answer answer = new Answer(row, saved.text(line, "label"));
      String given = pool.text(row, label);
      if (given.isEmpty()) {
        answers.add(answer);
      } else if (!answer.isSkip() && !start.repeats(answer)) {
        throw new InputException(
            Code.CHANGED_FILE,
            "%s says '%s', but %s, %s now says '%s'. Correct one of them.",
            Place.in(file).row(saved.place(line)),
            answer.label(),
            pool.source(),
            pool.place(row),
            String.join(
                ", ",
                pool.columnNames().stream()
                    .filter(start::fills)
                    .map(name -> pool.text(row, name))
                    .toList()));
      } else {
        settled.add(answer);
      }
    }
    if (!changed.isEmpty()) {
      notices.add(
          Notice.of(
                  Code.CHANGED_FILE,
                  "%s: for {#} of its %s answers, the row of that id in %s has other cells than the one that was labelled. If this is another pool, quit, and name another file with {labels}; if not, empty the check of those lines.",
                  saved.placeOf(changed.get(0)),
                  saved.rowCount(),
                  pool.source())
              .counting(changed.size()));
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
                    ? check(row).equalsIgnoreCase(saved.text(line, "check").replace(UNDONE, ""))
                    : name.equals(pool.text(row, id.orElseThrow())))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Code.CHANGED_FILE,
                    "%s: row %s of %s has changed or gone since it was labelled. Restore it, delete that line, or name another file with {labels}."
                        + (ignores ? " If {ignore} has changed, give it as before." : ""),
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

  /** Keeps the columns that the user has added. */
  public void write(List<Answer> answers) throws IOException {
    List<String> header = new ArrayList<>(OWN);
    header.addAll(added);
    id.ifPresent(column -> header.add(1, "id"));
    List<Answer> all = Stream.concat(settled.stream(), answers.stream()).toList();
    Set<Integer> undone = new TreeSet<>(remarks.keySet());
    all.forEach(answer -> undone.remove(answer.row()));
    undone.removeIf(row -> remarksOn(row).stream().allMatch(String::isEmpty));
    claim.write(
        out -> {
          RowWriter csv = new CsvRows(out, header, ',');
          for (Answer answer : all) {
            csv.row(
                line(
                    answer.row(),
                    answer.label(),
                    oldChecks.getOrDefault(answer.row(), check(answer.row()))));
          }
          for (int row : undone) {
            csv.row(line(row, "", UNDONE + check(row)));
          }
          csv.finish();
        });
  }

  private List<Json> line(int row, String answer, String check) {
    List<Json> line = new ArrayList<>(List.of(new Json.Numeral(row + 1)));
    id.ifPresent(column -> line.add(new Json.Text(pool.text(row, column))));
    Stream.concat(Stream.of(answer, check), remarksOn(row).stream())
        .map(Json.Text::new)
        .forEach(line::add);
    return line;
  }

  private List<String> remarksOn(int row) {
    return remarks.getOrDefault(row, Collections.nCopies(added.size(), ""));
  }
}
