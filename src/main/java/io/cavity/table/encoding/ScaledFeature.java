package io.cavity.table.encoding;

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
}
