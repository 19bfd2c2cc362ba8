package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Checks the last column as the label when the user has named none, and looks for a better. */
public final class LabelChoice {
  private static final Set<String> LABEL_NAMES =
      Set.of("class", "classes", "label", "labels", "target", "outcome", "response", "diagnosis");
  private static final int FEW_CLASSES = 10;

  private LabelChoice() {}

  /**
   * The last column if it can be a label; otherwise the only one that can and is named like one. If
   * both can, the user has to choose.
   *
   * @param free the columns without another role, in order
   * @param kind the label's, if the user has said
   * @param partial whether a label may have under two classes so far
   */
  public static String among(
      List<Column> free,
      Optional<LabelKind> kind,
      List<String> categorical,
      boolean exact,
      boolean partial,
      Consumer<Notice> warnings) {
    Column last = free.get(free.size() - 1);
    if (free.size() == 1 || isNamedAsLabel(last) || (hasLabelWord(last) && hasFewValues(last))) {
      return last.name();
    }
    List<Column> others = free.subList(0, free.size() - 1);
    if (kind.filter(given -> !given.hasClasses()).isPresent()) {
      return ofNumbers(last, others);
    }
    List<Column> likely = others.stream().filter(LabelChoice::isNamedAsLabel).toList();
    List<Column> named = likely.stream().filter(LabelChoice::hasFewValues).toList();
    if (partial && named.isEmpty()) {
      named = likely.stream().filter(LabelChoice::hasOneValueAtMost).toList();
    }

    Optional<InputException> refusal = refusal(last, exact, categorical.contains(last.name()), 2);
    if (refusal.isPresent() && named.size() == 1) {
      String template =
          "the label is column %s, by its name, and not the last, %s. To choose, give {label}.";
      warnings.accept(named.get(0).notice(Code.ASSUMED_LABEL, template, Place.quote(last.name())));
      return named.get(0).name();
    }
    Optional<Column> rival = named.stream().findFirst().or(() -> namedAsTarget(others));
    LabelCells cells = new LabelCells(last);
    if (kind.isEmpty() && (cells.isNumber() || (refusal.isPresent() && cells.varies()))) {
      refuseRival(last, rival);
      return ofNumbers(last, others);
    }
    if (refusal.isPresent()) {
      if (partial && refusal(last, exact, false, 0).isEmpty()) {
        return last.name();
      }
      throw withCandidates(refusal.get(), others);
    }
    refuseRival(last, rival);
    return last.name();
  }

  /** The last column, unless another is named like a label and could hold numbers. */
  private static String ofNumbers(Column last, List<Column> others) {
    boolean hasX = hasX(others);
    refuseRival(
        last,
        others.stream()
            .filter(
                column ->
                    isNamedAsLabel(column)
                        || (isY(column) && !hasX)
                        || column.name().matches("(?i)target[ _.-].*|.*[ _.-]target"))
            .filter(column -> !hasLabelWord(last) || isTarget(column))
            .filter(column -> isTarget(column) || new LabelCells(column).isNumber())
            .findFirst());
    return last.name();
  }

  private static void refuseRival(Column last, Optional<Column> rival) {
    if (rival.isPresent()) {
      throw last.refusal(
          Code.AMBIGUOUS_LAYOUT,
          "the label could be the last column, %s, or %s. Name it with {label}.",
          Place.quote(rival.get().name()));
    }
  }

  private static boolean hasX(List<Column> columns) {
    return columns.stream().anyMatch(column -> column.name().matches("(?i)x"));
  }

  private static boolean isY(Column column) {
    return column.name().equalsIgnoreCase("y");
  }

  private static boolean isTarget(Column column) {
    return Words.fold(column.name()).equals("target");
  }

  private static boolean hasLabelWord(Column column) {
    return column.name().matches("(?i)(?:.*[ _.-])?(?:target|label|outcome)(?:[ _.-].*)?");
  }

  /**
   * A column named target, whatever it holds. Or one of few values that is named like true_label,
   * or is a y with no x to go with.
   */
  private static Optional<Column> namedAsTarget(List<Column> columns) {
    boolean hasX = hasX(columns);
    return columns.stream()
        .filter(
            column ->
                isTarget(column)
                    || ((hasLabelWord(column) || (isY(column) && !hasX)) && hasFewValues(column)))
        .findFirst();
  }

  /**
   * The last column named like a label, or else a last column that is a fifth blank or more, or
   * else a new one. Many numbers with blanks among them may as well be an input, so unless numbers
   * are expected, they must be mostly blank.
   */
  public static String ofPool(
      List<Column> free, Optional<LabelKind> kind, boolean exact, Consumer<Notice> warnings) {
    for (int i = free.size() - 1; i >= 0; i--) {
      if (isNamedAsLabel(free.get(i))) {
        return free.get(i).name();
      }
    }
    Column last = free.get(free.size() - 1);
    long blanks = free.size() == 1 ? 0 : last.texts().filter(last::isMissingWord).count();
    boolean isPartlyBlank = free.size() > 1 && 5 * blanks >= last.size();
    if (kind.filter(given -> !given.hasClasses()).isPresent()) {
      if (blanks > 0 && !isPartlyBlank) {
        throw last.refusal(
            Code.AMBIGUOUS_LAYOUT,
            "the last column, %s, has a few blanks, and could be the label or an input. Give {label} its name, or that of a new column.");
      }
      return isPartlyBlank ? last.name() : "label";
    }
    if (isPartlyBlank && refusal(last, exact, false, 0).isEmpty()) {
      return last.name();
    }
    if (kind.isEmpty() && 2 * blanks >= last.size() && new LabelCells(last).varies()) {
      String template = "the label is column %s, which is mostly blank. To choose, give {label}.";
      warnings.accept(last.notice(Code.ASSUMED_LABEL, template));
      return last.name();
    }
    return "label";
  }

  /** Why the column cannot hold at least so many classes, if it cannot. */
  private static Optional<InputException> refusal(
      Column column, boolean exact, boolean categorical, int fewest) {
    try {
      Classes.none(column.isText(), exact, Spellings.Rule.SURE)
          .fit(column, categorical, fewest, repeatedLater -> {});
      return Optional.empty();
    } catch (InputException refusal) {
      return Optional.of(refusal);
    }
  }

  private static boolean hasOneValueAtMost(Column column) {
    return column.texts().allMatch(text -> text.equals(column.text(0)));
  }

  private static boolean isNamedAsLabel(Column column) {
    return LABEL_NAMES.contains(Words.fold(column.name()));
  }

  private static boolean hasFewValues(Column column) {
    int most = isNamedAsLabel(column) ? Limits.CLASSES : FEW_CLASSES;
    long values = column.texts().distinct().limit(most + 1).count();
    return values >= 2 && values <= Math.min(most, column.size() / 2);
  }

  private static InputException withCandidates(InputException refusal, List<Column> others) {
    List<String> few = others.stream().filter(LabelChoice::hasFewValues).map(Column::name).toList();
    Notice why = refusal.notice();
    return few.isEmpty()
        ? refusal
        : new InputException(
            why.within("%s Columns with few values: %s", why, Words.list(few)), refusal);
  }
}
