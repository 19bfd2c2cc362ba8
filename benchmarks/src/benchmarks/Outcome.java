package benchmarks;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.fit.Model;
import io.cavity.fit.Updating;
import io.cavity.table.Table;
import java.io.IOException;
import java.util.Arrays;

/** How a fit ended, or else the update that followed it. */
record Outcome(Job fit, Kind kind, String message) {
  enum Kind {
    SOUND,
    REFUSED,
    UNCONVERGED,
    FAULT
  }

  static Outcome of(Job fit) {
    try {
      Model model = fit.fit();
      Table table = fit.table();
      Soundness.check(model, table);
      if (fit instanceof RandomTableFit) {
        Table more = table.rows(new int[] {0, table.rowCount() - 1});
        Soundness.check(
            Updating.update(model, more, Updating.Retuning.WHEN_GROWN, Progress.NONE), table);
      }
      return new Outcome(fit, Kind.SOUND, "");
    } catch (InputException e) {
      return failure(fit, Kind.REFUSED, e);
    } catch (ConvergenceException e) {
      return failure(fit, Kind.UNCONVERGED, e);
    } catch (IOException | RuntimeException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      return new Outcome(
          fit, Kind.FAULT, cause + " at " + Arrays.stream(cause.getStackTrace()).limit(4).toList());
    }
  }

  /** A clear message is a sentence, and shows no number that has gone wrong. */
  private static Outcome failure(Job fit, Kind kind, RuntimeException e) {
    String message = String.valueOf(e.getMessage());
    boolean clear = message.endsWith(".") && !message.matches("(?s).*(NaN|Infinity|null).*");
    return new Outcome(fit, clear ? kind : Kind.FAULT, message);
  }
}
