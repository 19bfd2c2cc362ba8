package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import java.util.stream.IntStream;

/** A feature that reads each cell as one quantity, and leaves the rest to a {@link Scale}. */
interface ScaledFeature extends Feature {
  Scale scale();

  @Override
  default int width() {
    return scale().width();
  }

  @Override
  default boolean isConstant() {
    return scale().isConstant();
  }

  @Override
  default double quantity(double encoded) {
    return scale().restore(encoded);
  }

  @Override
  default double mean(int number) {
    return number == 0 ? scale().apply(scale().mean()) : Double.NaN;
  }

  @Override
  default double deviation(int number) {
    return scale().standardised() ? 1 : scale().deviation();
  }

  /** What the cells say, with NaN for one that has to be filled in. */
  double[] values(Column cells, CellTallies tallies);

  @Override
  default void countGaps(Column cells, CellTallies tallies) {
    double[] values = values(cells, tallies);
    IntStream.range(0, values.length)
        .filter(row -> Double.isNaN(values[row]))
        .forEach(row -> tallies.missing(cells, row));
  }
}
