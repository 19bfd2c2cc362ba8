package io.cavity.report;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.WholeFile;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A {@link Chart} as PNG or SVG. */
public final class Pictures {
  /** A PNG has twice its size on the page, so that it stays sharp. */
  private static final int ZOOM = 2;

  private Pictures() {}

  /**
   * Fails now, before long work, if {@link #save} would not know the file's format.
   *
   * @param subject a piece of a notice's template, such as <code>{plot}</code>
   */
  public static void requireFormat(String subject, Path file) {
    if (!endsIn(file, ".svg") && !endsIn(file, ".png")) {
      throw new InputException(
          Code.BAD_VALUE, subject + " %s must end in .svg or .png.", Place.in(file));
    }
  }

  /** Writes SVG or PNG, by the file's extension, whole or not at all. */
  public static void save(Chart chart, Path file) {
    requireFormat("The chart", file);
    WholeFile.writeBytes(
        file, endsIn(file, ".svg") ? drawn("Batik, and ", () -> Svg.of(chart)) : png(chart));
  }

  private static boolean endsIn(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  static byte[] png(Chart chart) {
    return drawn("", () -> rastered(chart));
  }

  private static byte[] drawn(String libraries, Supplier<byte[]> drawing) {
    try {
      return drawing.get();
    } catch (LinkageError | InternalError e) {
      String template =
          "Charts cannot be drawn here (%s).\nThey need %sa JDK with fonts: on Debian, install openjdk-17-jdk and fontconfig.";
      throw new InputException(Notice.of(Code.MISSING_LIBRARY, template, e, libraries), e);
    }
  }

  private static byte[] rastered(Chart chart) {
    Dimension size = Painter.size(chart);
    BufferedImage image =
        new BufferedImage(ZOOM * size.width, ZOOM * size.height, BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.scale(ZOOM, ZOOM);
    canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    canvas.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    Painter.paint(chart, canvas);
    canvas.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
