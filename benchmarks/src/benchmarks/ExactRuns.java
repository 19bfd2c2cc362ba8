package benchmarks;

import io.cavity.inference.Method;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The exact method's time and errors on the first rows of some tables, at TAP's tuned values. Two
 * seeds check the stated errors.
 */
public final class ExactRuns {
  private ExactRuns() {}

  public static void main(String[] args) {
    System.out.printf(
        "| table | rows | options | seconds | in TAP fits | error of ln Z | largest error of a probability | largest gap between two seeds |%n|---|---|---|---|---|---|---|---|%n");
    Trainer rbf = Trainer.defaults().kernel("rbf");
    run("pima-768", 300, "", rbf);
    run("ionosphere", 300, "", rbf);
    run("ionosphere", 300, "`--kernel auto`", rbf.kernel("auto"));
    run("ionosphere", 300, "`--noise 0`", rbf.noise(0));
    run("ionosphere", 300, "`--flip 0.05`", rbf.flip(0.05));
    run("ionosphere", 300, "`--link logit`", rbf.link("logit"));
    run("pima-768", 700, "", rbf);
  }

  private static void run(String name, int rows, String options, Trainer trainer) {
    Table all = Tables.read(Path.of("datasets", name + ".csv"));
    Table train = all.rows(IntStream.range(0, rows).toArray());
    Table test = all.rows(IntStream.range(rows, all.rowCount()).toArray());
    long started = System.nanoTime();
    trainer.fit(train).test(test);
    long between = System.nanoTime();
    Classifier model = trainer.method(Method.EXACT).fit(train);
    Assessment found = model.test(test);
    double seconds = (System.nanoTime() - between) / 1e9;
    Predictions again = trainer.method(Method.EXACT).seed(1).fit(train).predict(test);
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %s | %.1f | %.0f | %.4f | %.4f | %.4f |%n",
        name,
        rows,
        options,
        seconds,
        seconds * 1e9 / (between - started),
        model.logEvidenceError().orElseThrow(),
        found.largestSamplingError().orElseThrow(),
        Vectors.maxAbs(
            Vectors.of(
                again.size(),
                i -> again.probabilities(i)[0] - found.predictions().probabilities(i)[0])));
  }
}
