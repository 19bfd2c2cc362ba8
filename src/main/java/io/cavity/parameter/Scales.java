package io.cavity.parameter;

/**
 * What a part may want to know of the table, to give its parameters sensible ranges.
 *
 * @param ard whether the user wants each column to have a length scale of its own
 * @param length the typical distance of a row from the centre: √d for standardised columns
 * @param noise the likelihood's noise, which variances are measured against
 * @param directions about how many directions of the fields the labels determine well: √n for each
 * @param fields how many fields share the parameters
 */
public record Scales(
    Columns columns, boolean ard, double length, double noise, double directions, int fields) {
  /** Enough to learn the names of the parameters. */
  public static Scales of(Columns columns, boolean ard) {
    return new Scales(columns, ard, 1, 1, 1, 1);
  }

  /** A factor on a kernel, which is typically so many times the noise. */
  public Parameter variance(String name, double typical) {
    Axis axis = Axis.Warp.POSITIVE.between(1e-4 * noise, typical * noise, 1e6 * noise);
    return Parameter.of(name, axis, 3).untunedAt(1).curving(0.3 * directions);
  }
}
