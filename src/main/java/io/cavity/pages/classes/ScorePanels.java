package io.cavity.pages.classes;

import static io.cavity.report.Chart.column;

import io.cavity.evaluation.Ranking;
import io.cavity.evaluation.Reliability;
import io.cavity.evaluation.Scored;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.Palette;
import io.cavity.report.TextTable;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The parts of a page that show how good some predictions are. */
final class ScorePanels {
  private static final int MOST_NAMED_COLUMNS = 6;

  private ScorePanels() {}

  /** {@code rows} says in words which rows they are. Each is there so many times. */
  static void addAll(Page page, Scored scored, String rows, int repeats) {
    page.inHtml(html -> charts(html, scored, rows, repeats));
    confusion(page, scored, rows);
  }

  private static void charts(Page page, Scored scored, String rows, int repeats) {
    OptionalInt positive = scored.rule().positive();
    page.heading("Can the probabilities be trusted?")
        .explain(
            "The reliability diagram groups the "
                + rows
                + " by the probability that they were given, and shows how often it came true. Near the diagonal, 80 % means 80 %; each point shows its number of rows, and a 90 % range for its true share. The ROC curve shows how many of a class are found for each share of false alarms. Its area is 1 for a perfect ranking and 0.5 for chance."
                + (positive.isPresent()
                    ? " The precision–recall curve shows how many of the rows put in the class are truly of it, as more of it is found."
                    : ""))
        .chart(reliability(scored, repeats));
    List<Ranking> curves =
        positive.isPresent()
            ? Ranking.of(scored, positive.getAsInt()).stream().toList()
            : Ranking.of(scored);
    if (curves.isEmpty()) {
      page.explain("These rows are all of one class, so there is no ROC curve.");
      return;
    }
    page.chart(roc(curves));
    positive.ifPresent(k -> page.chart(precisionRecall(curves.get(0))));
    if (curves.size() > Palette.size()) {
      page.explain(
          "The ROC chart has the "
              + Palette.size()
              + " classes that are hardest to tell from the rest.");
    }
  }

  private static Chart reliability(Scored scored, int repeats) {
    OptionalInt positive = scored.rule().positive();
    List<Reliability> bins =
        positive.isPresent() ? Reliability.of(scored, positive.getAsInt()) : Reliability.of(scored);
    String event =
        positive.isPresent()
            ? scored.classes().get(positive.getAsInt())
            : "the most probable class";
    Chart chart =
        new Chart(
                "Reliability",
                new Axis("probability given to " + event, Scale.UNIT),
                new Axis("share that came true", Scale.UNIT))
            .guide("perfect", 0, 0, 1, 1)
            .add(
                "this model, with rows",
                Style.POINTS,
                0,
                column(bins, Reliability::predicted),
                column(bins, Reliability::observed),
                column(bins, bin -> bin.range(repeats).low()),
                column(bins, bin -> bin.range(repeats).high()));
    bins.forEach(bin -> chart.tag(bin.predicted(), bin.observed(), Integer.toString(bin.rows())));
    return chart;
  }

  private static Chart precisionRecall(Ranking curve) {
    double[] precisions = curve.precisions();
    double share = precisions[precisions.length - 1];
    return new Chart(
            "Precision and recall",
            new Axis("recall of " + curve.className(), Scale.UNIT),
            new Axis("precision", Scale.UNIT))
        .guide("chance", 0, share, 1, share)
        .add(
            "average precision " + Figures.fixed(curve.averagePrecision(), 3),
            precisions.length > 1 ? Style.LINE : Style.POINTS,
            0,
            curve.recalls(),
            precisions);
  }

  private static Chart roc(List<Ranking> curves) {
    Chart chart =
        new Chart(
                "ROC curve",
                new Axis("false positive rate", Scale.UNIT),
                new Axis("true positive rate", Scale.UNIT))
            .guide("chance", 0, 0, 1, 1);
    List<Ranking> hardest =
        curves.stream()
            .sorted(Comparator.comparingDouble(Ranking::area))
            .limit(Palette.size())
            .toList();
    for (int k = 0; k < hardest.size(); k++) {
      Ranking curve = hardest.get(k);
      String name = "area " + Figures.fixed(curve.area(), 3) + ": " + curve.className();
      chart.add(name, Style.LINE, k, curve.falsePositiveRates(), curve.truePositiveRates());
    }
    return chart;
  }

  private static void confusion(Page page, Scored scored, String rows) {
    List<String> classes = scored.classes();
    boolean numbered = classes.size() > MOST_NAMED_COLUMNS;
    List<String> numbers =
        IntStream.rangeClosed(1, classes.size()).mapToObj(k -> "(" + k + ")").toList();
    TextTable table =
        new TextTable("l" + "r".repeat(classes.size()))
            .header(Words.concat(List.of("true \\ predicted"), numbered ? numbers : classes));
    int[][] counts = scored.confusion();
    for (int k = 0; k < counts.length; k++) {
      List<String> name = List.of((numbered ? numbers.get(k) + " " : "") + classes.get(k));
      table.row(Words.concat(name, Arrays.stream(counts[k]).mapToObj(Integer::toString).toList()));
    }
    page.heading("Confusion matrix (" + rows + ")")
        .table(table)
        .explain("Counts off the diagonal are mistakes.");
  }
}
