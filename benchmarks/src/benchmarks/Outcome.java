package benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How a fit ended. */
record Outcome(RandomFit fit, Kind kind, String message) {
  enum Kind {
    SOUND,
    REFUSED,
    UNCONVERGED,
    FAULT
  }

  static Outcome of(RandomFit fit) {
    Classifier model;
    try {
      model = fit.trainer().fit(fit.rows(), fit.labels());
    } catch (InputException e) {
      return failure(fit, Kind.REFUSED, e);
    } catch (ConvergenceException e) {
      return failure(fit, Kind.UNCONVERGED, e);
    } catch (RuntimeException e) {
      return fault(fit, e);
    }
    try {
      check(model, fit.rows());
      return new Outcome(fit, Kind.SOUND, "");
    } catch (IOException | RuntimeException e) {
      return fault(fit, e);
    }
  }

  /** A clear message is a sentence, and shows no number that has gone wrong. */
  private static Outcome failure(RandomFit fit, Kind kind, RuntimeException e) {
    String message = String.valueOf(e.getMessage());
    boolean clear = message.endsWith(".") && !message.matches("(?s).*(NaN|Infinity|null).*");
    return new Outcome(fit, clear ? kind : Kind.FAULT, message);
  }

  private static Outcome fault(RandomFit fit, Exception e) {
    return new Outcome(
        fit, Kind.FAULT, e + " at " + Arrays.stream(e.getStackTrace()).limit(4).toList());
  }

  private static void check(Classifier model, double[][] rows) throws IOException {
    require(Double.isFinite(model.logEvidence()), "the evidence is not finite");
    require(Double.isFinite(model.selfAssessment().logLoss()), "its own log loss is not finite");
    double[][] probabilities = probabilities(model, rows);
    for (double[] row : probabilities) {
      require(
          Arrays.stream(row).allMatch(p -> p >= 0)
              && Math.abs(Arrays.stream(row).sum() - 1) < 1e-12,
          "the probabilities are " + Arrays.toString(row));
    }
    StringWriter text = new StringWriter();
    model.write(text);
    Classifier loaded =
        Classifier.read(
            new ByteArrayInputStream(text.toString().getBytes(UTF_8)), "model", Backend.AUTO, 1);
    require(
        Arrays.deepEquals(probabilities, probabilities(loaded, rows)),
        "the loaded model predicts otherwise");
  }

  /**
   * The largest gap between the probabilities of this sound fit and of dense TAP; NaN if TAP fails.
   */
  double gapToTap() {
    try {
      double[][] dense =
          probabilities(
              fit.trainer().switchedTo(Method.TAP).fit(fit.rows(), fit.labels()), fit.rows());
      double[][] own = probabilities(fit.trainer().fit(fit.rows(), fit.labels()), fit.rows());
      return IntStream.range(0, own.length)
          .mapToDouble(i -> Math.abs(own[i][0] - dense[i][0]))
          .max()
          .orElseThrow();
    } catch (InputException | ConvergenceException e) {
      return Double.NaN;
    }
  }

  boolean tapSucceeds() {
    try {
      fit.trainer().switchedTo(Method.TAP).fit(fit.rows(), fit.labels());
      return true;
    } catch (InputException | ConvergenceException e) {
      return false;
    }
  }

  private static double[][] probabilities(Classifier model, double[][] rows) {
    Predictions predictions = model.predict(rows);
    return IntStream.range(0, rows.length)
        .mapToObj(predictions::probabilities)
        .toArray(double[][]::new);
  }

  private static void require(boolean sound, String fault) {
    if (!sound) {
      throw new IllegalStateException(fault);
    }
  }
}
