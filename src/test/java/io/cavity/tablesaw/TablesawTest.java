package io.cavity.tablesaw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.table.encoding.Feature;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DateColumn;
import tech.tablesaw.api.DateTimeColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.InstantColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.ShortColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.TimeColumn;

class TablesawTest {
  private static final Trainer PLAIN = Trainer.defaults().tune(Criterion.NONE);

  @Test
  void everyColumnTypeKeepsItsValuesAndItsMissingCells() {
    LocalDateTime time = LocalDateTime.of(2024, 2, 1, 18, 0);
    var source =
        tech.tablesaw.api.Table.create(
            "all",
            DoubleColumn.create("double", new double[] {0.1 + 0.2, 1}),
            FloatColumn.create("float", new float[] {0.1f, 1}),
            IntColumn.create("int", new int[] {3, 4}),
            ShortColumn.create("short", new short[] {5, 6}),
            LongColumn.create("long", new long[] {9007199254740993L, 1}),
            BooleanColumn.create("flag", new boolean[] {true, false}),
            DateColumn.create("date", time.toLocalDate(), LocalDate.EPOCH),
            DateTimeColumn.create("when", time, time.plusDays(1)),
            InstantColumn.create("instant", Instant.ofEpochSecond(60), Instant.EPOCH),
            TimeColumn.create("time", time.toLocalTime(), LocalTime.NOON),
            StringColumn.create("code", "007", "12"),
            StringColumn.create("kind", "NA", "EU"));
    source.columns().forEach(column -> column.appendMissing());
    Table table = Tablesaw.from(source);
    assertThat(table.columnNames().stream().map(name -> table.text(0, name)))
        .containsExactly(
            "0.30000000000000004",
            "0.1",
            "3",
            "5",
            "9007199254740993",
            "true",
            "2024-02-01",
            "2024-02-01T18:00",
            "1970-01-01T00:01:00Z",
            "0.75",
            "007",
            "NA");
    assertThat(table.columnNames()).allMatch(name -> table.text(2, name).isEmpty());
    Encoding encoding = Encoding.fit(table, Schema.defaults(), warning -> {});
    assertThat(encoding.features())
        .extracting(Feature::kind)
        .containsExactly(
            "number",
            "number",
            "number",
            "number",
            "number",
            "boolean",
            "date",
            "date",
            "date",
            "number",
            "category");
    assertThat(encoding.classes()).containsExactly("EU", "NA");
  }

  @Test
  void aTablesawTableGivesTheModelOfItsFile() {
    Table file = Tables.read(Path.of("datasets/iris.csv"));
    Table frame = Tablesaw.from(tech.tablesaw.api.Table.read().csv("datasets/iris.csv"));
    var answers = Tablesaw.of(PLAIN.fit(frame, "class").predict(frame));
    assertThat(answers.columnNames())
        .containsExactly("row", "predicted", "p_setosa", "p_versicolor", "p_virginica");
    assertThat(answers.doubleColumn("p_virginica").getDouble(70))
        .isEqualTo(PLAIN.fit(file, "class").predict(file).probability(70, "virginica"));
  }

  @Test
  void classesThatDifferOnlyInCaseGetDistinctColumns() {
    double[][] rows = {{0}, {1}};
    Classifier model =
        PLAIN.schema(Schema.defaults().exactLabels(true)).fit(rows, new String[] {"Yes", "yes"});
    Predictions predictions = model.predict(rows);
    var answers = Tablesaw.of(predictions);
    assertThat(answers.columnNames())
        .containsExactly("row", "predicted", "p_Yes", "p_yes (2)", "field_mean", "field_variance");
    assertThat(answers.intColumn("row").asList()).containsExactly(1, 2);
    assertThat(answers.stringColumn("predicted").asList()).containsExactly("Yes", "yes");
    assertThat(answers.doubleColumn("field_mean").getDouble(1)).isEqualTo(predictions.fieldMean(1));
  }

  @Test
  void anInfiniteNumberIsRefusedWithItsPlace() {
    var source =
        tech.tablesaw.api.Table.create(
            DoubleColumn.create("x", new double[] {1, Double.POSITIVE_INFINITY}));
    assertThatThrownBy(() -> Tablesaw.from(source))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("row 2", "\"x\"");
  }
}
