package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.io.WholeFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One summary of a result. As text it has the tables; as HTML it has the explanations and charts
 * too; and as JSON it has the figures at full precision.
 */
public final class Page {
  private static final int TEXT_WIDTH = 98;

  private record Block(String text, Supplier<String> html) {}

  private final String title;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Consumer<Json.Fields>> facts = new ArrayList<>();
  private final List<Notice> notices = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private @Nullable Grid mainTable;
  private @Nullable Chart mainChart;

  public Page(String title) {
    this.title = title;
  }

  public Page heading(String text) {
    return add("\n" + TextTable.printable(text) + "\n", () -> element("h2", text));
  }

  /** A paragraph in both forms. */
  public Page note(String text) {
    return inText(text).explain(text);
  }

  /** A paragraph that only the text has, such as one that {@link #lead leads} the HTML. */
  public Page inText(String text) {
    String lines =
        TextTable.printable(text).replaceAll("(.{1," + TEXT_WIDTH + "})(?: +|$)", "  $1\n");
    return add(lines, () -> "");
  }

  /** A paragraph that only the HTML has. */
  public Page explain(String text) {
    return add("", () -> element("p", text));
  }

  /** What a reader of the HTML should see first, whenever it is added. */
  public Page lead(String text, String... explanations) {
    String first = text.isEmpty() ? "" : "<p class=\"lead\">" + Html.escape(text) + "</p>\n";
    String paragraphs =
        Stream.of(explanations).map(more -> element("p", more)).collect(Collectors.joining());
    blocks.add(0, new Block("", () -> first + paragraphs));
    return this;
  }

  /** The HTML has them here, and the JSON at its end. A terminal gets them apart from the text. */
  public Page warn(List<Notice> warnings) {
    notices.addAll(warnings);
    for (Notice notice : warnings) {
      String text = Html.escape("Warning: " + notice.withoutFolders());
      add("", () -> "<p class=\"warning\">" + text + "</p>\n");
    }
    return this;
  }

  /** Records where something did not converge, such as "alpha 2". Those rows are marked already. */
  public Page fail(String where) {
    failures.add(where);
    return this;
  }

  public Page table(TextTable table) {
    return add(table.toString(), () -> Html.table(table));
  }

  /** A table that the JSON has too, under this key. */
  public Page table(String key, Grid grid) {
    return table(grid.table()).inJson(json -> json.put(key, grid.json()));
  }

  /** Shows the main chart, and the main table below it. */
  public Page result(Grid grid, Chart chart) {
    return chart(chart).table(grid.table()).main(grid, chart);
  }

  /** Names the table for {@link #csv} and the JSON's rows, and the chart for {@link #plot}. */
  public Page main(Grid grid, Chart chart) {
    mainTable = grid;
    mainChart = chart;
    return inJson(json -> json.put("rows", grid.json()));
  }

  /** Keys that only the JSON has, and that are worked out only then. */
  public Page inJson(Consumer<Json.Fields> part) {
    facts.add(part);
    return this;
  }

  /** A part that only the HTML has, and that is worked out only then. */
  public Page inHtml(Consumer<Page> part) {
    return add(
        "",
        () -> {
          Page page = new Page(title);
          part.accept(page);
          return page.body();
        });
  }

  /**
   * The panels of a sheet are pictures of their own, so that a narrow page can stack them. They end
   * their line.
   */
  public Page chart(Chart chart) {
    if (!chart.panels.isEmpty()) {
      chart.panels.forEach(this::chart);
      return add("", () -> chart.panels.size() > 1 ? "<div></div>\n" : "");
    }
    return add(
        "",
        () ->
            "<img alt=\"%s\" src=\"data:image/png;base64,%s\">\n"
                .formatted(
                    Html.escape(chart.description()),
                    Base64.getEncoder().encodeToString(Pictures.png(chart))));
  }

  public String text() {
    return blocks.stream().map(Block::text).collect(Collectors.joining()).replaceFirst("^\n", "");
  }

  /** One self-contained document, which opens offline. */
  public String html() {
    return Html.document(title, body());
  }

  /** Writes the HTML, whole or not at all. */
  public void save(Path file) {
    String html = html();
    WholeFile.write(file, out -> out.write(html));
  }

  public Json.Fields json() {
    Json.Fields json = Json.object();
    facts.forEach(part -> part.accept(json));
    return NoticeJson.addTo(json, notices);
  }

  /** The main table, at full precision. */
  public String csv() {
    if (mainTable == null) {
      throw new IllegalStateException("This result has no main table to write as CSV.");
    }
    return mainTable.csv();
  }

  /** Writes the main chart as SVG or PNG, by the file's extension. */
  public void plot(Path file) {
    if (mainChart == null) {
      throw new IllegalStateException("This result has no main chart to plot.");
    }
    Pictures.save(mainChart, file);
  }

  public List<Notice> notices() {
    return List.copyOf(notices);
  }

  public List<String> failures() {
    return failures.stream().distinct().toList();
  }

  private String body() {
    return blocks.stream().map(block -> block.html.get()).collect(Collectors.joining());
  }

  private Page add(String text, Supplier<String> html) {
    blocks.add(new Block(text, html));
    return this;
  }

  private static String element(String tag, String text) {
    return "<" + tag + ">" + Html.escape(text) + "</" + tag + ">\n";
  }
}
