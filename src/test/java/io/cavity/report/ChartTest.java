package io.cavity.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.InputException;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import java.awt.image.BufferedImage;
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
            .add("a", Style.POINTS, 0, of(1), of(10), of(9))
            .add("b", Style.POINTS, 1, of(2), of(10))
            .add("c", Style.POINTS, 2, of(3), of(5), of(5)),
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
    assertThat(svg).contains("viewBox=\"0 0 560 420\"").doesNotContain("DOCTYPE", "href", "<b>");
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
    assertThat(Ruler.over(Scale.LINEAR, DoubleStream.of(low, high), List.of()).ticks().values())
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

  private static Chart chart(Scale y) {
    return new Chart("title", new Axis("x", Scale.LINEAR), new Axis("y", y));
  }

  private static double[] of(double... values) {
    return values;
  }
}
