package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.WholeFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A report. As text it has the tables; as HTML it has the explanations and charts too. */
public final class Page {
  private static final int TEXT_WIDTH = 98;

  private record Block(String text, Supplier<String> html) {}

  private final String title;
  private final List<Block> blocks = new ArrayList<>();

  /** Internal, like the methods that add to it. */
  public Page(String title) {
    this.title = title;
  }

  public Page heading(String text) {
    return add("\n" + TextTable.printable(text) + "\n", () -> element("h2", text));
  }

  /** A paragraph in both forms. */
  public Page note(String text) {
    String lines =
        TextTable.printable(text).replaceAll("(.{1," + TEXT_WIDTH + "})(?: +|$)", "  $1\n");
    return add(lines, () -> element("p", text));
  }

  /** A paragraph that only the HTML has. */
  public Page explain(String text) {
    return add("", () -> element("p", text));
  }

  /** Internal: what a reader of the HTML should see first. */
  public Page lead(String text) {
    return add("", () -> "<p class=\"lead\">" + Html.escape(text) + "</p>\n");
  }

  /** Internal: paragraphs that only the HTML has, since a terminal gets warnings apart. */
  public Page warn(List<Notice> notices) {
    notices.forEach(
        notice ->
            add(
                "",
                () ->
                    "<p class=\"warning\">"
                        + Html.escape("Warning: " + notice.withoutFolders())
                        + "</p>\n"));
    return this;
  }

  public Page table(TextTable table) {
    return add(table.toString(), table::html);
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

  public Page chart(Chart chart) {
    return add(
        "",
        () ->
            "<img alt=\"%s\"%s src=\"data:image/png;base64,%s\">\n"
                .formatted(
                    Html.escape(chart.description()),
                    chart.across > 1 ? " style=\"width: " + 31 * chart.across + "rem\"" : "",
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
