package io.cavity.report;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.util.Collection;
import java.util.List;

/** The words of a chart. */
final class Lettering {
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Font TITLE = SMALL.deriveFont(Font.BOLD, 14);

  /** From one baseline to the next. */
  static final int LINE = 14;

  private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

  private Lettering() {}

  /** Writes on the baseline y, with this share of the text left of x. */
  static void write(Graphics2D canvas, String text, double x, double y, double share) {
    canvas.setColor(Color.BLACK);
    canvas.drawString(text, (float) (x - share * width(canvas.getFont(), text)), (float) y);
  }

  /** The same for lines, whose middle is at y. */
  static void write(Graphics2D canvas, List<String> lines, double x, double y, double share) {
    for (int i = 0; i < lines.size(); i++) {
      write(canvas, lines.get(i), x, y + 4 + LINE * (i - (lines.size() - 1) / 2.0), share);
    }
  }

  static double width(String text) {
    return width(SMALL, text);
  }

  private static double width(Font font, String text) {
    return font.getStringBounds(text, SMOOTH).getWidth();
  }

  static double widest(Collection<String> texts) {
    return texts.stream().mapToDouble(Lettering::width).max().orElse(0);
  }

  /**
   * One line if the text fits the room, and otherwise two. Long names often differ only at the end,
   * so what two lines cannot hold goes from the middle.
   */
  static List<String> lines(Font font, String text, double room) {
    String whole = legible(text);
    int most = fitting(font, whole, room);
    if (most == whole.length()) {
      return List.of(whole);
    }
    int word = Math.max(whole.lastIndexOf(' ', most), whole.lastIndexOf('_', most - 1)) + 1;
    int cut = word > most / 2 || width(font, whole.substring(word)) <= room ? word : most;
    String rest = whole.substring(cut);
    if (fitting(font, rest, room) < rest.length()) {
      String backwards = new StringBuilder(rest).reverse().toString();
      rest =
          "…" + rest.substring(rest.length() - fitting(font, backwards, room - width(font, "…")));
    }
    return List.of(whole.substring(0, cut).strip(), rest);
  }

  /** The length of the longest start of the text that fits the room. */
  private static int fitting(Font font, String text, double room) {
    int end = 0;
    while (end < text.length()) {
      int next = text.offsetByCodePoints(end, 1);
      if (width(font, text.substring(0, next)) > room) {
        break;
      }
      end = next;
    }
    return end;
  }

  /** Without the characters that XML cannot hold. */
  static String legible(String text) {
    return TextTable.printable(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
  }
}
