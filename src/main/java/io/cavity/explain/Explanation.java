package io.cavity.explain;

import io.cavity.Place;
import io.cavity.table.cell.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Why one row gets its answer. The contributions add up to {@code score − base}.
 *
 * @param row its position in the table, from 0
 * @param score the prediction of a number, or the log odds of a class
 * @param base the mean score of typical training rows
 * @param contributions one for each input column, in their order
 */
public record Explanation(
    int row, Assertion claim, double score, double base, List<Contribution> contributions) {
  /**
   * Reasons are named while they have at least this share of the largest, and so many on each side
   * at most.
   */
  private static final double LEAST_SHARE = 0.15;

  private static final int MOST_REASONS = 3;

  /**
   * One column's Shapley value.
   *
   * @param value the row's cell
   * @param typical the median, or the commonest category, of the training rows
   * @param standing the cell beside the training rows, such as "median 40" or "as in 25 % of rows";
   *     empty if it is missing or is text
   * @param words of a text, those that move the score most, the largest first
   */
  public record Contribution(
      String column,
      String value,
      String typical,
      String standing,
      double amount,
      List<Word> words) {}

  /**
   * How much lower the score would be without one word of a text. These do not add up to the
   * column's amount.
   */
  public record Word(String text, double amount) {}

  /** The contributions that matter, the largest first. */
  public List<Contribution> reasons() {
    return leading(contributions);
  }

  private List<Contribution> leading(List<Contribution> contributions) {
    double largest =
        contributions.stream().mapToDouble(each -> Math.abs(each.amount)).max().orElse(0);
    return contributions.stream()
        .filter(
            each -> Math.abs(each.amount) >= Math.max(claim.leastReason(), LEAST_SHARE * largest))
        .sorted(Comparator.comparingDouble(each -> -Math.abs(each.amount)))
        .toList();
  }

  /**
   * The main reasons in words, for the person whom the row is about. Those that speak for the
   * answer come first.
   */
  public String sentence() {
    double side = claim.side(base);
    // The reasons for the prediction are named even where those against it are much larger.
    List<Contribution> main =
        leading(onSide(contributions, side)).stream().limit(MOST_REASONS).toList();
    double against = total(onSide(contributions, -side));
    boolean addsUp = against >= Math.max(claim.leastReason(), total(main));
    List<Contribution> other =
        (addsUp ? leading(onSide(contributions, -side)) : onSide(reasons(), -side))
            .stream().limit(MOST_REASONS).toList();
    return claim.opening(base)
        + (main.isEmpty()
            ? " No one thing accounts for that."
            : " The %s is %s.".formatted(claim.noun(), why(main, side, "mainly because")))
        + (other.isEmpty() ? "" : " It is %s.".formatted(why(other, -side, "because")));
  }

  /** The named reasons are not called the cause where the rest of their side outweighs them. */
  private String why(List<Contribution> named, double side, String because) {
    List<String> phrases = named.stream().map(Explanation::phrase).toList();
    int last = phrases.size() - 1;
    String listed =
        last < 1
            ? phrases.get(0)
            : String.join(", ", phrases.subList(0, last)) + " and " + phrases.get(last);
    boolean isMost = 2 * total(named) >= total(onSide(contributions, side));
    return "%s %s %s"
        .formatted(
            side > 0 ? "raised" : "lowered",
            isMost
                ? because
                : "by many things together, of which the largest "
                    + (last < 1 ? "is that" : "are that"),
            listed);
  }

  private static List<Contribution> onSide(List<Contribution> all, double side) {
    return all.stream().filter(each -> side * each.amount > 0).toList();
  }

  private static double total(List<Contribution> ofOneSide) {
    return Math.abs(ofOneSide.stream().mapToDouble(Contribution::amount).sum());
  }

  private static String phrase(Contribution each) {
    List<Word> agreeing =
        each.words.stream().filter(word -> word.amount * each.amount > 0).toList();
    if (!agreeing.isEmpty()) {
      double least = 2 * LEAST_SHARE * Math.abs(agreeing.get(0).amount);
      return each.column
          + " has "
          + agreeing.stream()
              .filter(word -> Math.abs(word.amount) >= least)
              .limit(MOST_REASONS)
              .map(word -> Place.quote(word.text))
              .collect(Collectors.joining(", "));
    }
    return each.column
        + " is "
        + (each.value.equals(Words.MISSING)
            ? "missing"
            : each.words.isEmpty() ? each.value : Place.quote(each.value))
        + (each.standing.isEmpty() ? "" : " (" + each.standing + ")");
  }
}
