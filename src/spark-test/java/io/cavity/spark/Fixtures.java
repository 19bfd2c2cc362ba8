package io.cavity.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One local Spark for all tests, and the local fits that they compare with. */
final class Fixtures {
  static final String PIMA = "datasets/pima-train.csv";
  static final String PIMA_TEST = "datasets/pima-test.csv";
  static final String IRIS = "datasets/iris.csv";

  private static final Map<String, Classifier> SOURCES = new HashMap<>();

  private Fixtures() {}

  /** Two cores, and three tries for a task. Kryo is the stricter of Spark's serialisers. */
  static SparkSession spark() {
    return SparkSession.builder()
        .master("local[2,3]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.warehouse.dir", "target/spark/warehouse")
        .getOrCreate();
  }

  static Dataset<Row> csv(String file) {
    return spark().read().option("header", true).option("inferSchema", true).csv(file);
  }

  static Table table(String file) {
    return Tables.read(Path.of(file));
  }

  /** Predicts the last column from the others. */
  static CavityClassifier byName(Dataset<Row> data) {
    String[] columns = data.columns();
    return new CavityClassifier()
        .setInputCols(Arrays.copyOf(columns, columns.length - 1))
        .setLabelCol(columns[columns.length - 1]);
  }

  /** Saves a sparse model, and returns the local fit that holds its basis. */
  static Classifier localFit(String file, Path basis) {
    Trainer sparse = Trainer.defaults().method(Method.SPARSE);
    Classifier source = SOURCES.computeIfAbsent(file, name -> sparse.basis(20).fit(table(name)));
    source.save(basis);
    return sparse.basisOf(source).fit(table(file), source.encoding());
  }

  static void assertSame(Classifier actual, Classifier expected, Table rows) {
    Predictions found = actual.predict(rows);
    Predictions wanted = expected.predict(rows);
    assertThat(found.classes()).isEqualTo(wanted.classes());
    for (int row = 0; row < rows.rowCount(); row++) {
      assertThat(found.probabilities(row)).containsExactly(wanted.probabilities(row), within(1e-6));
    }
    assertThat(actual.logEvidence()).isCloseTo(expected.logEvidence(), within(1e-6));
    assertThat(actual.leaveOneOut().rows()).isEqualTo(expected.leaveOneOut().rows());
    assertThat(actual.leaveOneOut().errors()).isEqualTo(expected.leaveOneOut().errors());
  }
}
