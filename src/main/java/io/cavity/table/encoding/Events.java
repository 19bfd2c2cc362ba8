package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the column that says whether each time ended in the event, or was censored. */
public final class Events {
  private static final Set<String> HAPPENED =
      words(
          "event observed uncensored occurred happened dead death died deceased failed failure fail broken relapse relapsed recurred recurrence progressed progression churn churned left cancelled canceled default defaulted");
  private static final Set<String> CENSORED =
      words(
          "censored censor censoring noevent nonevent eventfree alive living survived surviving survivor active ongoing running working suspended suspension stayed retained diseasefree");

  /** Names under which yes may well mean that nothing happened. */
  private static final Pattern REVERSED =
      Pattern.compile("(?:is|was|still|right)*(?:censored|alive|living|survived|active)(?:flag)?");

  private static final Pattern DOUBTFUL = Pattern.compile("cens|censor|censoring|cnsr");

  private static final Pattern NAME =
      Pattern.compile(
          "(?:is)?(?:cens|censor|censored|censoring|cnsr|f?stat|failed|dead|death|died|churn|churned)|.*(?:event|status)");

  private static final String FORMS =
      "Write 1, true, yes, event or dead for an event, and 0, false, no, censored or alive for a censored row.";

  private Events() {}

  private static Set<String> words(String all) {
    return Set.of(all.split(" ", -1));
  }

  /** These rows' times, with a minus sign where they were censored. NaN needs no cell. */
  public static double[] signed(double[] times, Column cells) {
    Map<String, Boolean> known = new HashMap<>();
    Map<Boolean, String> words = new HashMap<>();
    double[] signed = times.clone();
    for (int row = 0; row < times.length; row++) {
      int here = row;
      if (!Double.isNaN(times[row])
          && !known.computeIfAbsent(cells.text(row), text -> isEvent(cells, here, words))) {
        signed[row] = -times[row];
      }
    }
    return signed;
  }

  /**
   * @param words the word that has stood for each of the two so far
   */
  private static boolean isEvent(Column cells, int row, Map<Boolean, String> words) {
    String text = cells.text(row);
    if (cells.missing().amongNumbers(text)) {
      throw new InputException(
          Code.BAD_CELL,
          "%s: the row has a time, but does not say whether it ended in the event. %s",
          cells.place(row),
          FORMS);
    }
    double number = cells.number(row);
    int truth = number == 0 || number == 1 ? (int) number : SureKey.truth(text);
    if (truth >= 0) {
      if (REVERSED.matcher(letters(cells.name())).matches()) {
        throw cells.fault(
            row,
            Code.AMBIGUOUS_CELL,
            "could mean an event or a censored row, under that name. Give {event} a column such as \"event\" that is 1 for an event, or write the words event and censored.");
      }
      return truth == 1;
    }
    if (!Double.isNaN(number)) {
      throw cells.fault(
          row,
          Code.BAD_CELL,
          "is neither 0 nor 1, as {event} needs. Such a code means an event in some tables, and a censored row or another kind of event in others. %s",
          FORMS);
    }
    String word = letters(text);
    boolean isEvent = HAPPENED.contains(word);
    if (!isEvent && !CENSORED.contains(word)) {
      throw cells.fault(
          row, Code.BAD_CELL, "does not say event or censored, as {event} needs. %s", FORMS);
    }
    String first = words.computeIfAbsent(isEvent, side -> text);
    if (isEvent && !letters(first).equals(word)) {
      throw cells.fault(
          row,
          Code.AMBIGUOUS_CELL,
          "is a second kind of event, beside %s. Choose which of them count. %s",
          Place.quote(first),
          FORMS);
    }
    return isEvent;
  }

  /** A cell that nobody can misread in a column of this name. */
  public static String spelt(String column, boolean isEvent) {
    String name = letters(column);
    if (REVERSED.matcher(name).matches() || DOUBTFUL.matcher(name).matches()) {
      return isEvent ? "event" : "censored";
    }
    return isEvent ? "1" : "0";
  }

  /** So "1:DECEASED" and "no event" are words too. */
  private static String letters(String text) {
    return Words.fold(text).replaceAll("^[01]:|[ _.-]", "");
  }

  /** A warning if one of these inputs may say which of a label's times were censored. */
  public static Optional<Notice> overlooked(List<Column> inputs) {
    String text =
        "column %s is an input, and every time is taken as complete. If it says which times were censored, give it to {event}.";
    return inputs.stream()
        .filter(column -> NAME.matcher(letters(column.name())).matches())
        .filter(column -> column.texts().distinct().limit(3).count() == 2)
        .findFirst()
        .map(column -> column.notice(Code.POSSIBLE_LEAK, text));
  }

  /** A warning for a column whose name is used both ways round, unless it holds words. */
  public static Optional<Notice> doubt(Column cells) {
    String text =
        "took 1 in column %s for an event, and 0 for a censored row. If it is the other way round, every result is wrong: swap them.";
    return DOUBTFUL.matcher(letters(cells.name())).matches()
            && cells.texts().anyMatch(cell -> SureKey.truth(cell) >= 0)
        ? Optional.of(cells.notice(Code.ASSUMED_TYPE, text))
        : Optional.empty();
  }
}
