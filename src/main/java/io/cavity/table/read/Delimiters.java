package io.cavity.table.read;

import static io.cavity.table.read.RowCollector.WHITESPACE;

import io.cavity.table.cell.NumberText;
import java.util.List;

/** Finds what separates the cells of a file, from its first lines. */
public final class Delimiters {
  /** The comma comes last, because it may be a decimal mark among any of the others. */
  private static final char[] CANDIDATES = {'\t', ';', '|', ','};

  private static final int SAMPLE_ROWS = 200;

  private Delimiters() {}

  /**
   * How well a delimiter splits the sample.
   *
   * @param agreeing how many rows have the usual number of cells, if that is two or more
   * @param steady whether these are most of the rows, title lines aside
   */
  private record Trial(char delimiter, List<Row> rows, int agreeing, boolean steady) {
    boolean beats(Trial other) {
      return steady == other.steady ? agreeing > other.agreeing : steady;
    }
  }

  public static boolean isUsable(char delimiter) {
    return "\"\n\r\0".indexOf(delimiter) < 0 && delimiter != TextInput.UNDECODABLE;
  }

  /** The names of the usual columns in the first row settle it, or that there is only one input. */
  static char detect(String sample, Dialect usual) {
    char found = detect(sample);
    if (usual.columns().isEmpty() || namesUnder(found, sample, usual) > 0) {
      return found;
    }
    for (char other : (usual.delimiter() + ",;").toCharArray()) {
      if (namesUnder(other, sample, usual) > 0) {
        return other;
      }
    }
    boolean splitsWords =
        found == WHITESPACE && usual.columns().size() == 2 && !usual.delimiter().isEmpty();
    return splitsWords ? usual.delimiter().charAt(0) : found;
  }

  private static int namesUnder(char delimiter, String sample, Dialect usual) {
    List<Row> rows = RowCollector.firstRows(sample, delimiter, SAMPLE_ROWS);
    boolean isLikeTheRest =
        !rows.isEmpty()
            && rows.get(0).size() >= Row.usualSize(rows) - 1
            && (rows.get(0).size() > 1 || Row.usualSize(rows) == 1);
    return isLikeTheRest ? usual.namesIn(rows.get(0)) : 0;
  }

  private static char detect(String sample) {
    Trial best = new Trial(',', List.of(), 0, false);
    for (char candidate : CANDIDATES) {
      if (sample.indexOf(candidate) >= 0) {
        Trial trial = trial(sample, candidate);
        best = trial.beats(best) ? trial : best;
      }
    }
    if (sample.indexOf(' ') < 0 && sample.indexOf('\t') < 0) {
      return best.delimiter;
    }
    Trial spaces = trial(sample.replace('\t', ' '), WHITESPACE);
    if (!spaces.steady || spaces.agreeing < Math.min(2, spaces.rows.size())) {
      return best.delimiter;
    }
    boolean better =
        switch (best.delimiter) {
          case '\t' ->
              spaces.beats(best)
                  && spaces.agreeing == spaces.rows.size()
                  && best.agreeing < spaces.agreeing - 1;
          case ',' -> !best.beats(spaces) && commasAreInsideNumbers(spaces.rows);
          default -> !best.steady && best.agreeing < spaces.agreeing / 2;
        };
    return better ? WHITESPACE : best.delimiter;
  }

  private static Trial trial(String sample, char delimiter) {
    List<Row> rows = Row.withoutComments(RowCollector.firstRows(sample, delimiter, SAMPLE_ROWS));
    int usual = Row.usualSize(rows);
    int agreeing = 0;
    int sinceFirst = 0;
    for (Row row : rows) {
      agreeing += usual > 1 && row.size() == usual ? 1 : 0;
      sinceFirst += agreeing > 0 ? 1 : 0;
    }
    return new Trial(delimiter, rows, agreeing, 2 * agreeing > sinceFirst);
  }

  /** Whether, in the later half of the rows, commas are only in numbers or in quoted phrases. */
  private static boolean commasAreInsideNumbers(List<Row> rows) {
    return rows.stream()
        .skip(rows.size() / 2)
        .flatMap(Row::texts)
        .allMatch(text -> !text.contains(",") || text.contains(" ") || NumberText.isNumber(text));
  }
}
