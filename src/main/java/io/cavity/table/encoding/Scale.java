package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.Optional;

/**
 * Turns a quantity into one number, z = (x − centre) / deviation, and perhaps a second that is 1
 * where x is missing. A missing x takes the centre.
 *
 * @param centre the mean or the median, as the rule says; or the value at which a column was
 *     constant, if it began to vary later
 * @param deviation the population deviation of the training cells; if it is 0, so is z
 * @param marksMissing whether there is a second number
 */
record Scale(double mean, double centre, double deviation, ScaleRule rule, boolean marksMissing) {
  /** About the mean, a column marks its missing cells if at least one in this many is missing. */
  private static final int MISSING_ONE_IN = 20;

  /** Values that lie within so many units in the last place are one value. */
  private static final int ROUNDING = 64;

  /** Past this a kernel could not square z. */
  private static final double FARTHEST = 1e150;

  /** From values in which NaN is missing and at least one is not. */
  static Scale fit(double[] values, ScaleRule rule) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    double[] present = new double[values.length];
    int count = 0;
    for (double value : values) {
      if (!Double.isNaN(value)) {
        present[count++] = value;
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
      }
    }
    long gaps = (long) values.length - count;
    boolean marksMissing =
        rule == ScaleRule.MEDIAN ? gaps > 0 : gaps * MISSING_ONE_IN >= values.length;
    // A total that was added up in floating point varies in its last bits.
    boolean isWhole = least == Math.rint(least) && greatest == Math.rint(greatest);
    if (least == greatest || (!isWhole && greatest - least <= ROUNDING * Math.ulp(greatest))) {
      return new Scale(least, least, 0, rule, marksMissing);
    }
    // Dividing by a power of two is exact, and keeps sums and squares inside the range of a double.
    double unit = Math.scalb(1.0, Math.getExponent(Math.max(-least, greatest)));
    double sum = 0;
    for (int i = 0; i < count; i++) {
      present[i] /= unit;
      sum += present[i];
    }
    double roughMean = sum / count;
    double residuals = 0;
    double squares = 0;
    for (int i = 0; i < count; i++) {
      double residual = present[i] - roughMean;
      residuals += residual;
      squares += residual * residual;
    }
    double correction = residuals / count;
    double deviation = Math.sqrt(Math.max(0, squares / count - correction * correction));
    double mean = (roughMean + correction) * unit;
    double centre = rule == ScaleRule.MEDIAN ? median(Arrays.copyOf(present, count)) * unit : mean;
    return new Scale(mean, centre, deviation * unit, rule, marksMissing);
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }

  /** For a column that was constant at this centre, so that its earlier rows stay at 0. */
  Scale varyingTo(double[] values) {
    double[] moves =
        Arrays.stream(values)
            .map(x -> x - centre)
            .filter(x -> Math.abs(x) > ROUNDING * Math.ulp(centre))
            .toArray();
    if (moves.length == 0) {
      return this;
    }
    Scale moved = fit(moves, ScaleRule.MEAN);
    return new Scale(
        centre + moved.mean / 2,
        centre,
        Math.hypot(moved.mean, moved.deviation),
        rule,
        marksMissing);
  }

  boolean standardised() {
    return rule != ScaleRule.NONE;
  }

  int width() {
    return marksMissing ? 2 : 1;
  }

  boolean isConstant() {
    return deviation == 0 && !marksMissing;
  }

  /** Encodes the values of a column, in which NaN is missing. */
  void encode(double[] values, Column cells, double[][] rows, int offset, CellTallies tallies) {
    for (int row = 0; row < values.length; row++) {
      boolean missing = Double.isNaN(values[row]);
      double encoded = apply(missing ? centre : values[row]);
      if (rule == ScaleRule.MEDIAN) { // a forest's views make nothing of such a distance
        encoded = Math.max(-FARTHEST, Math.min(FARTHEST, encoded));
      } else if (standardised() && Math.abs(encoded) > FARTHEST) {
        throw cells.fault(
            row,
            Code.BAD_CELL,
            "is too far from the training values to compute with. Correct it, or name it with {missing}.");
      }
      rows[row][offset] = encoded;
      if (missing) {
        tallies.missing(cells, row);
        if (marksMissing) {
          rows[row][offset + 1] = 1;
        }
      }
    }
  }

  double apply(double value) {
    if (!standardised()) {
      return value;
    }
    if (deviation == 0) {
      return 0;
    }
    double centred = value - centre;
    return Double.isFinite(centred) ? centred / deviation : value / deviation - centre / deviation;
  }

  /** The value that {@link #apply} turned into this number, to rounding. */
  double restore(double encoded) {
    if (!standardised()) {
      return encoded;
    }
    double centred = encoded * deviation;
    return Double.isFinite(centred) ? centred + centre : (encoded + centre / deviation) * deviation;
  }

  boolean marksAsMissing(double[] numbers) {
    return marksMissing && numbers[1] == 1;
  }

  /** The end of a feature's description. */
  String remarks() {
    return (standardised() ? "" : ", not scaled") + (marksMissing ? ", missing cells marked" : "");
  }

  Json.Fields addTo(Json.Fields json) {
    json.put("mean", mean);
    if (rule == ScaleRule.MEDIAN || centre != mean) {
      json.put(rule == ScaleRule.MEDIAN ? "median" : "centre", centre);
    }
    return json.put("deviation", deviation)
        .put("standardised", standardised())
        .put("marks_missing", marksMissing);
  }

  static Scale fromJson(Json json) {
    double deviation = json.get("deviation").number();
    Json.Malformed.unless(deviation >= 0, "a deviation is negative");
    double mean = json.get("mean").number();
    Optional<Double> median = json.find("median").map(Json::number);
    ScaleRule usual = json.get("standardised").flag() ? ScaleRule.MEAN : ScaleRule.NONE;
    return new Scale(
        mean,
        median.or(() -> json.find("centre").map(Json::number)).orElse(mean),
        deviation,
        median.isPresent() ? ScaleRule.MEDIAN : usual,
        json.get("marks_missing").flag());
  }

  /** For people, with the centre and the deviation as the column spells them. */
  String description(Object centreText, String unit) {
    String name = rule == ScaleRule.MEDIAN ? "median" : centre == mean ? "mean" : "centre";
    return name + " " + centreText + ", deviation " + Words.rounded(deviation) + unit + remarks();
  }
}
