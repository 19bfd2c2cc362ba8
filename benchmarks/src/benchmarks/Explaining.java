package benchmarks;

import io.cavity.explain.Explainer;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * The time to explain 100 rows with the default model of 1,000 × 20, and what weights cost a fit.
 */
public final class Explaining {
  private Explaining() {}

  public static void main(String[] args) {
    Random random = new Random(0);
    double[][] x = Vectors.rows(1100, i -> Vectors.of(20, c -> random.nextGaussian()));
    List<String> labels =
        Arrays.stream(x)
            .limit(1000)
            .map(
                row ->
                    row[0] + row[1] * row[2] + Math.sin(2 * row[3]) + random.nextGaussian() / 2 > 0
                        ? "yes"
                        : "no")
            .toList();
    Table table = Tables.of(Arrays.copyOf(x, 1000)).withColumn("y", labels);
    Table rows = Tables.of(Arrays.copyOfRange(x, 1000, 1100));
    Classifier model = Trainer.defaults().fit(table);
    double explaining = seconds(() -> Explainer.of(model).explain(rows));
    double effects = seconds(() -> Explainer.of(model).effects());
    double plain = seconds(() -> Trainer.defaults().fit(table));
    Table weighted =
        table.withColumn(
            "w",
            labels.stream().map(label -> Double.toString(random.nextDouble(0.5, 1.5))).toList());
    double weighing =
        seconds(() -> Trainer.defaults().schema(Schema.defaults().weight("w")).fit(weighted));
    System.out.printf(Locale.ROOT, "| work | seconds | in fits |%n|---|---|---|%n");
    System.out.printf(
        Locale.ROOT, "| explaining 100 rows | %.1f | %.1f |%n", explaining, explaining / plain);
    System.out.printf(
        Locale.ROOT, "| the effects of 20 columns | %.1f | %.1f |%n", effects, effects / plain);
    System.out.printf(
        Locale.ROOT, "| a fit with weights | %.1f | %.1f |%n", weighing, weighing / plain);
  }

  private static double seconds(Runnable work) {
    long started = System.nanoTime();
    work.run();
    return (System.nanoTime() - started) / 1e9;
  }
}
