package io.cavity.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.InputException;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.NodeList;

class ChartTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"DECADES", "DOUBLINGS"})
  void barsAreAsymmetricOnLogarithmicAxesAndCutAtTheFoot(Scale scale) throws Exception {
    Pictures.save(
        chart(scale)
            .add("", Style.POINTS, 0, of(1), of(10), of(9))
            .add("", Style.POINTS, 1, of(2), of(10))
            .add("", Style.POINTS, 2, of(3), of(5), of(5)),
        folder.resolve("c.PNG"));
    BufferedImage image = ImageIO.read(folder.resolve("c.PNG").toFile());
    IntSummaryStatistics bar = rows(image, 0, 300);
    double point = rows(image, 1, 800).getAverage();
    assertThat((point - bar.getMin()) / (bar.getMax() - bar.getMin()))
        .isCloseTo(Math.log(1.9) / Math.log(19), within(0.01));
    assertThat(rows(image, 2, image.getWidth()).getMax()).isGreaterThan(bar.getMax() + 15);
  }

  @Test
  void usersTextStaysTextAndBytesIgnoreTheLocale() throws Exception {
    String odd = "<b>&\"é😀</b>";
    Chart chart =
        new Chart("t" + odd, new Axis("x" + odd, Scale.DECADES), new Axis("y" + odd, Scale.LINEAR))
            .add(odd, Style.DASHED, 0, of(1, 2.5), of(0.5, 2), of(0.1, 0.2))
            .add(
                "bad" + (char) 0 + (char) 0xFFFF + (char) 0xD800,
                Style.LINE,
                1,
                of(1, 2),
                of(1, 2));
    assertThat(texts(chart)).contains(odd, "t" + odd, "x" + odd, "y" + odd);
    String svg = Files.readString(folder.resolve("c.svg"));
    assertThat(svg)
        .containsPattern("viewBox=\"0 0 440 \\d+\"")
        .doesNotContain("DOCTYPE", "href", "<b>");
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        Pictures.save(chart, folder.resolve("d.SVG"));
        assertThat(Files.readString(folder.resolve("d.SVG"))).isEqualTo(svg);
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @ParameterizedTest
  @CsvSource({"0.1,0.32,0.15 0.2 0.3", "1,100,1 2 5 50 100", "1e-8,1,1e-8 0.0001 1", "3,3,3"})
  void decadesAreRuledAtRoundNumbers(double low, double high, String ticks) throws Exception {
    assertThat(texts(chart(Scale.DECADES).add("a", Style.LINE, 0, of(1, 2), of(low, high))))
        .contains(ticks.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    "0,1,0 0.2 1",
    "-30,70,-20 0 60",
    "5,5,5",
    "0,0,0",
    "1700000000,1700000004,1700000001",
    "-1.7e308,1.7e308,0 1e308"
  })
  void linearAxesAreRuledAtRoundNumbersThatDiffer(double low, double high, String ticks) {
    assertThat(Ruler.over(Scale.LINEAR, DoubleStream.of(low, high)).ticks().values())
        .contains(ticks.split(" ", -1))
        .doesNotHaveDuplicates();
  }

  @Test
  void aLineBreaksWhereAPointIsLeftOut() throws Exception {
    Pictures.save(
        chart(Scale.DECADES).add("a", Style.LINE, 0, of(0, 1, 5, 9, 10), of(1, 2, -1, 9, 10)),
        folder.resolve("c.png"));
    BufferedImage image = ImageIO.read(folder.resolve("c.png").toFile());
    assertThat(rows(image, 0, 300).getCount())
        .isPositive()
        .isEqualTo(rows(image, 0, 700).getCount());
  }

  @ParameterizedTest
  @EnumSource
  void aChartWithNothingLeftStillDraws(Scale scale) throws Exception {
    Chart chart =
        chart(scale).add("a", Style.LINE, 0, of(1, Double.NaN), of(Double.POSITIVE_INFINITY, 1));
    assertThat(texts(chart)).contains("title").doesNotContain("a");
    assertThat(Pictures.png(chart)).isNotEmpty();
  }

  @Test
  void namesAreRowsFromTheTopWhoseBarsRunAcross() throws Exception {
    Chart chart = Chart.bars("title", "column", List.of("a", "b", "c"), "share", of(4, 2, -1));
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(Pictures.png(chart)));
    IntSummaryStatistics rising = rows(image, 0, image.getWidth());
    IntSummaryStatistics falling = rows(image, 1, image.getWidth());

    assertThat(falling.getMin()).isGreaterThan(rising.getMax());
    double unit = length(image, 1, falling.getMin() + 2);
    assertThat(length(image, 0, rising.getMin() + 2) / unit).isCloseTo(4, within(0.1));
    assertThat(length(image, 0, rising.getMax() - 2) / unit).isCloseTo(2, within(0.1));
    assertThat(texts(chart)).containsSubsequence("a", "b", "c");
  }

  @Test
  void longNamesKeepBothEndsWithinTheirRoom() {
    String name = "R&D <north> " + "campus 😀 ".repeat(20) + "building 12";
    List<String> lines = Lettering.lines(Lettering.SMALL, name, 170);

    assertThat(lines).hasSize(2).allMatch(line -> Lettering.width(line) <= 170);
    assertThat(lines.get(0)).startsWith("R&D <north>");
    assertThat(lines.get(1)).startsWith("…").endsWith("building 12").doesNotContain("?");
  }

  @Test
  void aLegendTakesNoWidthAndALoneSeriesHasNone() throws Exception {
    Chart chart = chart(Scale.UNIT).add("first", Style.LINE, 0, of(0, 1), of(1, 1));
    assertThat(texts(chart)).doesNotContain("first");
    BufferedImage alone = ImageIO.read(new ByteArrayInputStream(Pictures.png(chart)));

    chart.add("a second, with a long name", Style.LINE, 1, of(0, 1), of(0, 0));
    assertThat(texts(chart)).contains("first", "a second, with a long name");
    BufferedImage keyed = ImageIO.read(new ByteArrayInputStream(Pictures.png(chart)));
    int row = rows(alone, 0, alone.getWidth()).getMin() + 1;
    assertThat(length(keyed, 0, row))
        .isEqualTo(length(alone, 0, row))
        .isGreaterThan(0.7 * keyed.getWidth());
  }

  @Test
  void otherFormatsAreRefused() {
    assertThatThrownBy(() -> Pictures.save(chart(Scale.UNIT), folder.resolve("c.pdf")))
        .isInstanceOf(InputException.class);
    assertThat(folder).isEmptyDirectory();
  }

  private List<String> texts(Chart chart) throws Exception {
    Path file = folder.resolve("c.svg");
    Pictures.save(chart, file);
    NodeList texts =
        DocumentBuilderFactory.newDefaultNSInstance()
            .newDocumentBuilder()
            .parse(file.toFile())
            .getElementsByTagName("text");
    return IntStream.range(0, texts.getLength())
        .mapToObj(i -> texts.item(i).getTextContent())
        .toList();
  }

  /** The rows in which a colour appears left of a column. */
  private static IntSummaryStatistics rows(BufferedImage image, int shade, int right) {
    return IntStream.range(0, image.getHeight())
        .filter(
            y ->
                IntStream.range(0, right)
                    .anyMatch(x -> (image.getRGB(x, y) & 0xFFFFFF) == Palette.colour(shade)))
        .summaryStatistics();
  }

  /** How many pixels of a row have a colour. */
  private static double length(BufferedImage image, int shade, int row) {
    return (double)
        IntStream.range(0, image.getWidth())
            .filter(x -> (image.getRGB(x, row) & 0xFFFFFF) == Palette.colour(shade))
            .count();
  }

  private static Chart chart(Scale y) {
    return new Chart("title", new Axis("x", Scale.LINEAR), new Axis("y", y));
  }

  private static double[] of(double... values) {
    return values;
  }
}
