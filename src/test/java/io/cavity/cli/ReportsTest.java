package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cavity.Samples;
import io.cavity.io.Json;
import io.cavity.report.Figures;
import io.cavity.report.Palette;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>&amp;";

  /** Counts errors, requests, and the images in which something coloured was drawn. */
  private static final String PROBE =
      """
      <script>
      let errors = 0;
      addEventListener('error', () => errors++, true);
      addEventListener('load', () => {
        const drawn = [...document.images].filter(image => {
          const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
          canvas.drawImage(image, 0, 0);
          const pixels = canvas.getImageData(0, 0, 0.7 * image.naturalWidth, image.naturalHeight).data;
          return pixels.some((red, i) => i % 4 == 0 && Math.abs(red - pixels[i + 2]) > 100);
        });
        const links = document.querySelectorAll('[src]:not([src^="data:"]), [href]:not([href^="data:"])');
        const requests = performance.getEntriesByType('resource').length + links.length;
        document.title = `errors ${errors}, requests ${requests}, charts ${drawn.length} of ${document.images.length}`;
      });
      </script>
      """;

  @TempDir Path folder;

  /** Two inputs, with markup in a column's name, a class, the ids and the file's name. */
  private Path awkwardTable() throws IOException {
    double[][] x = Samples.gaussianRows(50, 2, 1);
    int[] y = Samples.labels(x, 0.1, 2);
    List<String> lines = new ArrayList<>(List.of("id," + MARKUP + ",depth,\"</title><script>\""));
    for (int i = 0; i < x.length; i++) {
      lines.add(
          "<b>"
              + i
              + ","
              + x[i][0]
              + ","
              + x[i][1]
              + ","
              + (y[i] > 0 ? "</td>" + MARKUP : "plain"));
    }
    return Files.write(folder.resolve("a&b.csv"), lines);
  }

  private String report(String command, Object data) throws IOException {
    Path file = folder.resolve("report.html");
    cavity(command + " %s --report %s", data, file).succeeded();
    return Files.readString(file);
  }

  private static BufferedImage picture(String html, String title) throws IOException {
    int start = html.indexOf("base64,", html.indexOf("alt=\"" + title)) + "base64,".length();
    String png = html.substring(start, html.indexOf('"', start));
    return ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(png)));
  }

  /** The share of a chart's height between the ends of its curve. */
  private static double rise(BufferedImage chart) {
    IntSummaryStatistics rows =
        IntStream.range(0, chart.getHeight())
            .filter(
                y ->
                    IntStream.range(0, chart.getWidth())
                        .anyMatch(x -> (chart.getRGB(x, y) & 0xFFFFFF) == Palette.colour(0)))
            .summaryStatistics();
    return (double) (rows.getMax() - rows.getMin()) / chart.getHeight();
  }

  /** The class is rare, so that no effect spans much of 0 to 1. */
  @Test
  void effectsShareARangeThatFitsThem() throws IOException {
    List<String> lines = new ArrayList<>(List.of("strong,weak,label"));
    Random random = new Random(1);
    for (double[] x : Samples.gaussianRows(200, 2, 1)) {
      boolean isRare = random.nextDouble() < 0.15 + 0.07 * x[0] + 0.03 * x[1];
      lines.add(x[0] + "," + x[1] + "," + (isRare ? "yes" : "no"));
    }
    Path model = folder.resolve("rare.cavity");
    cavity(
            "fit %s --kernel rbf --length-scale 4 --variance 1 --tune none --out %s",
            Files.write(folder.resolve("rare.csv"), lines), model)
        .succeeded();
    List<Json> effects = cavity("explain %s --json", model).json().get("rows").items();
    String html = report("explain", model);

    double[] scales = new double[2];
    for (int k = 0; k < 2; k++) {
      Json effect = effects.get(k);
      scales[k] =
          rise(picture(html, "Effect of " + effect.get("column").text()))
              / effect.get("swing").number();
    }
    assertThat(scales[0]).isGreaterThan(1).isCloseTo(scales[1], withinPercentage(10));
  }

  @Test
  void aNumbersSentenceAndTableQuoteOneBaseline() {
    Json mae =
        cavity("evaluate datasets/mcycle.csv --kernel rbf --tune none --folds 2 --json")
            .json()
            .get("rows")
            .items()
            .stream()
            .filter(row -> row.get("metric").text().equals("mae"))
            .findFirst()
            .orElseThrow();
    assertThat(
            cavity("evaluate datasets/mcycle.csv --kernel rbf --tune none --folds 2")
                .succeeded()
                .out())
        .contains(
            "against %s for guessing".formatted(Figures.brief(mae.get("baseline").number(), 3)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fit", "evaluate --folds 2"})
  void theHeadlineOfGradesHeedsTheirOrder(String command) throws IOException {
    // Guessing the commonest grade, the lowest, is off by (0 + 0 + 1 + 2) / 4 steps.
    List<String> lines = new ArrayList<>(List.of("x,grade"));
    IntStream.range(0, 40).forEach(i -> lines.add(Math.sqrt(i) + "," + "aabc".charAt(i / 10)));
    assertThat(
            report(
                command + " --grades a,b,c --kernel rbf --tune none",
                Files.write(folder.resolve("g.csv"), lines)))
        .containsPattern(
            "class=\"lead\">.* off by 0\\.[0-4]\\d steps on average, against 0.75 for guessing");
  }

  @Test
  void aFitReportHasEveryPartAndUsersTextStaysText() throws IOException {
    String html = report("fit", awkwardTable());
    assertThat(html)
        .contains(
            "Reliability",
            "ROC",
            "Confusion",
            "Relevance",
            "Suspect",
            "Decision surface",
            "Uncertainty",
            "Convergence")
        .contains("&lt;img src=x onerror=alert(1)&gt;&amp;amp;", "a&amp;b.csv")
        .doesNotContain("<script", "<img src=x", "<b>", "http:", "https:");
    assertThat(report("fit", awkwardTable())).isEqualTo(html);
  }

  @Test
  void reportsCopeWithManyClassesAndATestOfOneClass() throws IOException {
    assertThat(report("fit --ard --ignore sepal_length,sepal_width", "datasets/iris.csv"))
        .contains("Decision surface", "own length scale");
    Path setosa =
        Files.write(
            folder.resolve("setosa.csv"),
            Files.readAllLines(Path.of("datasets/iris.csv")).subList(0, 4));
    assertThat(report("fit datasets/iris.csv --test", setosa))
        .contains("no ROC curve")
        .doesNotContain("Decision surface");
  }

  @ParameterizedTest
  @CsvSource({"1.7e15, 3e12", "1.7e18, 1e15", "0, 1e-300"})
  void theDecisionSurfaceShowsBothClassesAtAnyScale(double start, double step) throws IOException {
    List<String> lines = new ArrayList<>(List.of("time,z,label"));
    for (int i = 0; i < 30; i++) {
      lines.add((start + i * step) + "," + Math.sin(i) + "," + (i > 14 ? "late" : "early"));
    }
    String html = report("fit", Files.write(folder.resolve("times.csv"), lines));
    BufferedImage map = picture(html, "Predicted class");
    int[] pixels = map.getRGB(0, 0, map.getWidth(), map.getHeight(), null, 0, map.getWidth());
    for (int shade = 0; shade < 2; shade++) {
      int confident = Palette.tint(shade, 0.45);
      assertThat(Arrays.stream(pixels).filter(rgb -> (rgb & 0xFFFFFF) == confident).count())
          .isGreaterThan(30_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"fit, 9", "evaluate --folds 3, 3", "compare --kernel rbf, 3"})
  void chromiumDrawsEveryChartWithNoErrorsOrRequests(String command, int charts) throws Exception {
    Optional<Path> browser =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH"))
            .flatMap(
                dir ->
                    Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(dir, name)))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(browser.isPresent(), "Chromium is not installed");
    // The probe replaces the content policy, so the page must be clean without its help.
    String probed =
        report(command, awkwardTable())
            .replaceFirst("<meta http-equiv[^>]*>", Matcher.quoteReplacement(PROBE));
    Path page = Files.writeString(folder.resolve("probed.html"), probed);
    List<String> line =
        new ArrayList<>(
            List.of(browser.get().toString(), "--user-data-dir=" + folder.resolve("profile")));
    line.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync"));
    if (System.getProperty("user.name").equals("root")) {
      line.add("--no-sandbox");
    }
    line.addAll(List.of("--dump-dom", page.toUri().toString()));
    Path dom = folder.resolve("dom");
    Process process =
        new ProcessBuilder(line)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroy();
    }
    assertThat(Files.readAllLines(dom))
        .filteredOn(text -> text.startsWith("<title>"))
        .containsExactly(
            "<title>errors 0, requests 0, charts " + charts + " of " + charts + "</title>");
  }
}
