package io.cavity.table.encoding;

import io.cavity.table.cell.Column;

/** A column of numbers or of dates. */
public interface QuantityFeature extends ScaledFeature {
  MissingCodes codes();

  QuantityFeature with(Scale other, MissingCodes otherCodes);

  /** What the cells say, with NaN for a missing one. Codes are still among them. */
  double[] read(Column cells, CellTallies tallies);

  /** The same with NaN for the codes too. */
  default double[] values(Column cells, CellTallies tallies) {
    double[] values = read(cells, tallies);
    codes().remove(values, scale(), type() == Type.DATE, cells, tallies);
    return values;
  }

  @Override
  default void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    scale().encode(values(cells, tallies), cells, rows, offset, tallies);
  }
}
