package io.cavity.targets;

/**
 * What a row's label says, in its target's own units: that the truth lies in an interval. A class
 * is its position among the classes, a measurement is narrow, and a censored time has no end.
 */
public record Truth(double low, double high) {
  public static Truth at(int position) {
    return new Truth(position, position);
  }

  public int position() {
    return (int) low;
  }
}
