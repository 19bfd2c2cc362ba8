package io.cavity.parameter;

import java.util.List;

/**
 * The declaration of one number of a part, or of several that share a name and a prior.
 *
 * @param name in lower case with underscores, as output and model files have it
 * @param keys the names of its values, such as columns; none if there is just one
 * @param usual its value when it is neither given nor tuned
 * @param tuned whether it is tuned without being asked for
 * @param curvature a guess at the cost's second derivative in each coordinate, for the first step
 * @param grain how much of the model hangs on it
 */
public record Parameter(
    String name,
    List<String> keys,
    Axis axis,
    Hyperprior prior,
    double usual,
    boolean tuned,
    double curvature,
    Grain grain) {

  /** Names that options, output and tuning know, whichever part declares them. */
  public static final String LENGTH_SCALE = "length_scale";

  public static final String VARIANCE = "variance";
  public static final String NOISE = "noise";

  /** Coarser parameters are tuned sooner, and in longer steps. */
  public enum Grain {
    MAIN,
    DETAIL,
    FINE_DETAIL
  }

  /** One tuned number, under a normal prior of this spread about the axis's centre. */
  public static Parameter of(String name, Axis axis, double spread) {
    Hyperprior prior = Hyperprior.around(axis.centre(), spread);
    return new Parameter(
        name, List.of(), axis, prior, axis.warp().value(axis.centre()), true, 1, Grain.MAIN);
  }

  /**
   * Positive factors that refine a model, of which there may be thousands. Each is 1 until it is
   * tuned, which only the evidence with its priors can do safely, and summaries do not list them.
   */
  public static Parameter details(String name, List<String> keys, Hyperprior prior) {
    return new Parameter(
        name,
        List.copyOf(keys),
        Axis.Warp.POSITIVE.between(1e-6, 1, 1e6),
        prior,
        1,
        true,
        1,
        Grain.DETAIL);
  }

  /** Details that mean nothing until the others have roughly settled. */
  public Parameter fine() {
    return new Parameter(name, keys, axis, prior, usual, tuned, curvature, Grain.FINE_DETAIL);
  }

  public boolean isDetail() {
    return grain != Grain.MAIN;
  }

  public Parameter under(Hyperprior other) {
    return new Parameter(name, keys, axis, other, usual, tuned, curvature, grain);
  }

  public int size() {
    return Math.max(1, keys.size());
  }

  public Parameter forEach(List<String> names) {
    return new Parameter(name, List.copyOf(names), axis, prior, usual, tuned, curvature, grain);
  }

  /** With the value that it has when nothing is tuned. */
  public Parameter untunedAt(double value) {
    return new Parameter(name, keys, axis, prior, value, tuned, curvature, grain);
  }

  /** Held at this value, unless the user asks for it to be tuned. */
  public Parameter heldAt(double value) {
    return new Parameter(name, keys, axis, prior, value, false, curvature, grain);
  }

  public Parameter curving(double guess) {
    return new Parameter(name, keys, axis, prior, usual, tuned, guess, grain);
  }

  /**
   * Where a search starts: at the value that it would be held at, if there is one within bounds.
   */
  public double start() {
    double held = axis.warp().coordinate(usual);
    return !tuned && axis.isInside(held) ? held : axis.centre();
  }
}
