package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Spellings;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * How often each value of some columns occurs, in one pass and in memory for the distinct values.
 */
public final class Occurrences implements Noticed {
  private static final Pattern WORD =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}]++(?:['’][\\p{L}\\p{M}]++)*+");

  private static final UnaryOperator<String> SAME = Spellings.Rule.SURE.keyAmong(List.of());

  private final Map<List<String>, Long> counts = new HashMap<>();
  private final CellTallies tallies = new CellTallies();
  private List<String> columns = List.of();

  private Occurrences() {}

  /**
   * Counts the rows that are alike in these columns, or in the last if none is named. Cells are
   * compared as categories are.
   *
   * @param words whether to count the words in those cells instead
   */
  public static Occurrences in(TableReader reader, List<String> columns, boolean words) {
    Occurrences found = new Occurrences();
    Place source = Place.in("The table");
    for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
      source = Place.in(block.get().source());
      found.add(block.get(), columns, words);
    }
    if (found.counts.isEmpty()) {
      throw new InputException(
          Code.TOO_FEW_ROWS, "%s has nothing to count in %s.", source, Words.list(found.columns));
    }
    return found;
  }

  private void add(Table block, List<String> wanted, boolean words) {
    block.notices().forEach(tallies::remark);
    List<Column> all = block.columns;
    List<Column> chosen =
        wanted.isEmpty()
            ? all.subList(all.size() - 1, all.size())
            : wanted.stream().map(block::get).distinct().toList();
    columns = chosen.stream().map(Column::name).toList();
    for (int i = 0; i < block.rowCount(); i++) {
      int row = i;
      List<String> cells =
          chosen.stream()
              .map(column -> column.missing().isDeclared(column.text(row)) ? "" : column.text(row))
              .toList();
      if (cells.stream().allMatch(String::isEmpty)) {
        String template = "Left out {# row} with no value; first at %s.";
        tallies.count("", () -> Notice.of(Code.BLANK_ROWS, template, chosen.get(0).place(row)));
      } else if (words) {
        String text =
            Normalizer.normalize(String.join(" ", cells), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
        WORD.matcher(text)
            .results()
            .forEach(word -> counts.merge(List.of(word.group().replace('’', '\'')), 1L, Long::sum));
      } else {
        counts.merge(cells.stream().map(SAME).toList(), 1L, Long::sum);
      }
    }
  }

  /** Under their names in the table. */
  public List<String> columns() {
    return columns;
  }

  /** One for each distinct value, in no order. */
  public LongStream counts() {
    return counts.values().stream().mapToLong(count -> count);
  }

  @Override
  public List<Notice> notices() {
    return tallies.all();
  }
}
