package io.cavity.report;

/** Okabe and Ito's colours, which colour-blind readers can tell apart, as 0xRRGGBB. */
public final class Palette {
  private static final int[] COLOURS = {
    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000, 0xF0E442
  };

  private Palette() {}

  public static int size() {
    return COLOURS.length;
  }

  public static int colour(int shade) {
    return COLOURS[shade % COLOURS.length];
  }

  /** From white at strength 0 to the colour itself at 1. */
  public static int tint(int shade, double strength) {
    int mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int channel = (colour(shade) >> shift) & 0xFF;
      mixed |= (int) Math.round(255 - strength * (255 - channel)) << shift;
    }
    return mixed;
  }
}
