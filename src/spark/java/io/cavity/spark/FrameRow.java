package io.cavity.spark;

import io.cavity.table.cell.NumberText;
import java.io.Serializable;
import java.util.SplittableRandom;

/**
 * The cells of one row that a {@link FrameLayout} takes. NaN and the empty text are missing cells.
 *
 * <p>This and the other values that travel are not records, which Kryo cannot always write.
 */
final class FrameRow implements Serializable {
  final double[] numbers;
  final String[] texts;

  FrameRow(double[] numbers, String[] texts) {
    this.numbers = numbers;
    this.texts = texts;
  }

  /** Of a place among the numbers and then the texts. Empty for a null and a NaN. */
  String text(int slot) {
    if (slot >= numbers.length) {
      return texts[slot - numbers.length];
    }
    return Double.isNaN(numbers[slot]) ? "" : Double.toString(numbers[slot]);
  }

  /** NaN if the cell is no number. */
  double number(int slot) {
    if (slot < numbers.length) {
      return numbers[slot];
    }
    NumberText written = NumberText.parse(text(slot), '.');
    return written == null ? Double.NaN : written.value();
  }

  /** Depends only on the cells and the seed. */
  long hash(long seed) {
    long hash = mix(seed);
    for (double number : numbers) {
      hash = mix(hash ^ Double.doubleToLongBits(number));
    }
    for (String text : texts) {
      hash = mix(hash ^ hash(text));
    }
    return hash;
  }

  static long hash(String text) {
    long hash = mix(text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash ^ text.charAt(i));
    }
    return hash;
  }

  /** One step of SplitMix64. */
  private static long mix(long state) {
    return new SplittableRandom(state).nextLong();
  }
}
