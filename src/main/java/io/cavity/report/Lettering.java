package io.cavity.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.util.List;

/** The words of a chart. */
final class Lettering {
  static final int LONGEST_NAME = 32;
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 11);

  private Lettering() {}

  /** Writes on the baseline y, with this share of the text left of x. */
  static void write(Graphics2D canvas, String text, double x, double y, double share) {
    canvas.setColor(Color.BLACK);
    canvas.drawString(text, (float) (x - share * width(canvas, text)), (float) y);
  }

  static double width(Graphics2D canvas, String text) {
    return canvas.getFont().getStringBounds(text, canvas.getFontRenderContext()).getWidth();
  }

  static double widest(Graphics2D canvas, List<String> texts) {
    return texts.stream().mapToDouble(text -> width(canvas, text)).max().orElse(0);
  }

  /** Long names often differ only at the end, so the middle goes. */
  static String shortened(String name, int most) {
    return legible(
        name.length() > most
            ? name.substring(0, most / 2) + "…" + name.substring(name.length() - most / 2 + 1)
            : name);
  }

  /** Without the characters that XML cannot hold. */
  static String legible(String text) {
    return TextTable.printable(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
  }
}
