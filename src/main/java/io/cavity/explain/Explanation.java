package io.cavity.explain;

import io.cavity.table.cell.Words;
import java.util.Comparator;
import java.util.List;

/**
 * Why one row gets its probability of a class. The contributions add up to {@code logOdds − base}.
 *
 * @param row its position in the table, from 0
 * @param className of two classes the positive one, and of more the predicted one
 * @param base the mean log odds of that class over typical training rows, which are not those of
 *     its rate
 * @param rate how common that class is: its share of the training rows, or the prior that was set
 * @param contributions one for each input column, in their order
 */
public record Explanation(
    int row,
    String className,
    String predicted,
    double logOdds,
    double base,
    double rate,
    List<Contribution> contributions) {
  /**
   * Reasons are named while they have at least this share of the largest, and so many on each side
   * at most.
   */
  private static final double LEAST_SHARE = 0.15;

  private static final int MOST_REASONS = 3;

  /** Smaller changes of the log odds are nothing to a reader. */
  private static final double LEAST_REASON = 0.02;

  /**
   * One column's Shapley value.
   *
   * @param value the row's cell
   * @param typical the median, or the commonest category, of the training rows
   * @param standing the cell beside the training rows, such as "median 40" or "as in 25 % of rows";
   *     empty if it is missing
   */
  public record Contribution(
      String column, String value, String typical, String standing, double logOdds) {}

  public double probability() {
    return 1 / (1 + Math.exp(-logOdds));
  }

  /** The contributions that matter, the largest first. */
  public List<Contribution> reasons() {
    return leading(contributions);
  }

  private static List<Contribution> leading(List<Contribution> contributions) {
    double largest =
        contributions.stream().mapToDouble(each -> Math.abs(each.logOdds)).max().orElse(0);
    return contributions.stream()
        .filter(each -> Math.abs(each.logOdds) >= Math.max(LEAST_REASON, LEAST_SHARE * largest))
        .sorted(Comparator.comparingDouble(each -> -Math.abs(each.logOdds)))
        .toList();
  }

  /**
   * The main reasons in words, for the person whom the row is about. Those that speak for the
   * predicted class come first.
   */
  public String sentence() {
    double side = predicted.equals(className) ? 1 : -1;
    // The reasons for the prediction are named even where those against it are much larger.
    List<Contribution> main =
        leading(onSide(contributions, side)).stream().limit(MOST_REASONS).toList();
    double against = total(onSide(contributions, -side));
    boolean addsUp = against >= Math.max(LEAST_REASON, total(main));
    List<Contribution> other =
        (addsUp ? leading(onSide(contributions, -side)) : onSide(reasons(), -side))
            .stream().limit(MOST_REASONS).toList();
    return "The chance of %s is %s, against %s overall, and %s is predicted."
            .formatted(className, percent(probability()), percent(rate), predicted)
        + (main.isEmpty()
            ? " No one thing accounts for that."
            : " The chance is %s.".formatted(why(main, side, "mainly because")))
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
    return all.stream().filter(each -> side * each.logOdds > 0).toList();
  }

  private static double total(List<Contribution> ofOneSide) {
    return Math.abs(ofOneSide.stream().mapToDouble(Contribution::logOdds).sum());
  }

  private static String phrase(Contribution each) {
    return each.column
        + " is "
        + (each.value.equals(Words.MISSING) ? "missing" : each.value)
        + (each.standing.isEmpty() ? "" : " (" + each.standing + ")");
  }

  private static String percent(double share) {
    double percent = 100 * share;
    if (percent < 1 || percent > 99) {
      return percent < 1 ? "under 1 %" : "over 99 %";
    }
    return Math.round(percent) + " %";
  }
}
