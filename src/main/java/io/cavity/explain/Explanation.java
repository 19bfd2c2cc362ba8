package io.cavity.explain;

import java.util.Comparator;
import java.util.List;

/**
 * Why one row gets its probability of a class. The contributions add up to {@code logOdds − base}.
 *
 * @param row its position in the table, from 0
 * @param className of two classes the positive one, and of more the predicted one
 * @param base the mean log odds of that class over typical training rows
 * @param contributions one for each input column, in their order
 */
public record Explanation(
    int row,
    String className,
    String predicted,
    double logOdds,
    double base,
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
   */
  public record Contribution(String column, String value, String typical, double logOdds) {}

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
    String main = reasons(side);
    String other = reasons(-side);
    return "The chance of %s is %s, against %s in a typical case, and %s is predicted."
            .formatted(className, percent(logOdds), percent(base), predicted)
        + (main.isEmpty()
            ? " No one thing accounts for that."
            : " The chance is %s mainly because %s.".formatted(moved(side), main))
        + (other.isEmpty() ? "" : " It is %s because %s.".formatted(moved(-side), other));
  }

  private static String moved(double side) {
    return side > 0 ? "raised" : "lowered";
  }

  private String reasons(double side) {
    // The reasons for the prediction are named even where those against it are much larger.
    List<Contribution> named =
        side > 0 == predicted.equals(className)
            ? leading(contributions.stream().filter(each -> side * each.logOdds > 0).toList())
            : reasons().stream().filter(each -> side * each.logOdds > 0).toList();
    List<String> phrases = named.stream().limit(MOST_REASONS).map(Explanation::phrase).toList();
    int last = phrases.size() - 1;
    return last < 1
        ? String.join("", phrases)
        : String.join(", ", phrases.subList(0, last)) + " and " + phrases.get(last);
  }

  private static String phrase(Contribution each) {
    String usual = each.value.equals(each.typical) ? "" : " (typically " + each.typical + ")";
    return each.column + " is " + each.value + usual;
  }

  private static String percent(double logOdds) {
    double percent = 100 / (1 + Math.exp(-logOdds));
    if (percent < 1 || percent > 99) {
      return percent < 1 ? "under 1 %" : "over 99 %";
    }
    return Math.round(percent) + " %";
  }
}
