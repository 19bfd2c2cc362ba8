package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.JsonText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortedStreamTest {
  private static final String ONLINE =
      " --method online --kernel rbf --basis 12 --first-rows 60 --json";
  private static final int ROWS = 600;

  @TempDir Path folder;

  private record Row(String site, double x, boolean y) {}

  /** The best rule errs on a quarter of the rows. A counter and a date rise down the file. */
  private static String text(int count, Comparator<Row> order) {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double x = random.nextGaussian();
      rows.add(
          new Row(
              List.of("web", "phone", "shop").get(random.nextInt(3)),
              x,
              x + random.nextGaussian() > 0));
    }
    rows.sort(order);
    return IntStream.range(0, count)
        .mapToObj(
            i -> "%s,%s,%s,%s\n".formatted(i + 1, rows.get(i).site, rows.get(i).x, rows.get(i).y))
        .collect(Collectors.joining("", "n,site,x,y\n", ""));
  }

  private static Comparator<Row> by(String column) {
    return switch (column) {
      case "y" -> Comparator.comparing(Row::y);
      case "x" -> Comparator.comparingDouble(Row::x).reversed();
      case "site" -> Comparator.comparing(Row::site);
      case "web first" -> Comparator.comparing(row -> !row.site.equals("web"));
      default -> Comparator.comparingInt(unused -> 0);
    };
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("rows.csv"), text);
  }

  private static Run piping(String input, String words, Object... values) {
    InputStream before = System.in;
    System.setIn(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
    try {
      return cavity(words, values);
    } finally {
      System.setIn(before);
    }
  }

  private static String running(Run run) {
    return JsonText.of(run.json().get("running"));
  }

  private static double error(Run run) {
    return run.json().get("running").get("error_rate").number();
  }

  @ParameterizedTest
  @CsvSource({"y, y", "x, x", "site, site", "web first, site"})
  void aSortedFileIsShuffledAndItsCounterIsStillNoInput(String order, String column)
      throws IOException {
    Run run = cavity("fit %s" + ONLINE, file(text(ROWS, by(order))));
    assertThat(run.err())
        .contains("sorted by column \"" + column + "\", so its rows were shuffled");
    assertThat(error(run)).isCloseTo(0.25, within(0.06));
    assertThat(run.json().get("encoding").get("columns").items()).hasSize(2);
    assertThat(run.json().get("suspects").items())
        .isNotEmpty()
        .allSatisfy(
            row ->
                assertThat(row.get("place").text())
                    .isEqualTo("line " + (row.get("row").integer() + 1)));
  }

  @Test
  void aSortedPipeStopsUnlessItIsShortOrWantedInOrder() {
    String sorted = text(ROWS, by("y"));
    Path model = folder.resolve("model");
    piping(sorted, "fit - --method online --tune none --ignore n --first-rows 60 --out %s", model)
        .assertFailed(2, "sorted", "--in-order");
    assertThat(model).doesNotExist();
    assertThat(error(piping(sorted, "fit - --in-order" + ONLINE))).isLessThan(0.15);
    assertThat(piping(text(50, by("y")), "fit -" + ONLINE).succeeded().err())
        .contains("were shuffled");
  }

  @Test
  void rowsInNoOrderOrInThatOfTimeAreLearntAsTheyCome() throws IOException {
    List<String> lines = text(ROWS, by("")).lines().toList();
    String dated =
        IntStream.range(0, lines.size())
            .mapToObj(
                i ->
                    (i == 0 ? "day" : LocalDate.ofEpochDay(i).toString())
                        + ","
                        + lines.get(i)
                        + "\n")
            .collect(Collectors.joining());
    String inOrder = running(cavity("fit %s --in-order" + ONLINE, file(dated)));
    assertThat(running(cavity("fit %s" + ONLINE, file(dated)))).isEqualTo(inOrder);
    assertThat(running(piping(dated, "fit -" + ONLINE))).isEqualTo(inOrder);
  }

  @Test
  void anUpdateDoesTheSame() throws IOException {
    Path model = folder.resolve("model");
    cavity("fit %s --out %s" + ONLINE, file(text(60, by(""))), model).succeeded();
    String sorted = text(4200, by("y"));
    String update = "update %s %s --out %s";
    Path out = folder.resolve("updated");
    assertThat(error(cavity(update + " --json", model, file(sorted), out)))
        .isCloseTo(0.25, within(0.03));
    assertThat(error(cavity(update + " --json --in-order", model, file(sorted), out)))
        .isLessThan(0.15);
    piping(sorted, update, model, "-", out).assertFailed(2, "sorted", "--in-order");
    cavity(update + " --retune --no-retune", model, file(sorted), out).assertFailed(2, "opposites");
  }
}
