package io.cavity.spark;

import static io.cavity.spark.Fixtures.IRIS;
import static io.cavity.spark.Fixtures.PIMA;
import static io.cavity.spark.Fixtures.PIMA_TEST;
import static io.cavity.spark.Fixtures.assertSame;
import static io.cavity.spark.Fixtures.byName;
import static io.cavity.spark.Fixtures.csv;
import static io.cavity.spark.Fixtures.localFit;
import static io.cavity.spark.Fixtures.spark;
import static io.cavity.spark.Fixtures.table;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.floor;
import static org.apache.spark.sql.functions.rand;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.data.Offset.offset;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.sparse.Pass;
import io.cavity.io.JsonText;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.Classifier;
import io.cavity.model.Regressor;
import io.cavity.model.Trainer;
import io.cavity.model.number.Estimates;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.encoding.Feature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FitIT {
  private static final AtomicInteger FAILURES = new AtomicInteger();

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {PIMA, IRIS})
  void equalsTheLocalFitHoweverTheRowsAreCut(String file) {
    Path basis = directory.resolve("basis.cavity");
    Classifier local = localFit(file, basis);
    Dataset<Row> data = csv(file);
    CavityClassifier estimator = byName(data).setBasisFrom(basis.toString());
    Dataset<Row> mostlyEmpty =
        data.repartition(7, col(estimator.getOrDefault(estimator.labelCol())));
    assertThat(mostlyEmpty.javaRDD().glom().map(List::size).collect()).contains(0);
    for (Dataset<Row> cut : List.of(data, data.orderBy(rand(1)).repartition(3), mostlyEmpty)) {
      assertSame(estimator.fit(cut).classifier(), local, table(file));
    }
    assertThat(spark().sparkContext().getPersistentRDDs().size()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {PIMA, IRIS})
  void equalsTheLocalFitWhenATaskFailsInEverySweep(String file) {
    Path basis = directory.resolve("basis.cavity");
    Classifier local = localFit(file, basis);
    Dataset<Row> data = csv(file).repartition(2);
    FrameLayout layout = ClusterFit.layout(byName(data), data.schema(), 0);
    Trainer trainer = Trainer.defaults().method(Method.SPARSE).basisOf(Classifier.load(basis));
    FAILURES.set(0);
    try (ClusterShards shards =
        new ClusterShards(
            layout.lines(data), layout, local.encoding(), Backend.AUTO, Warnings.in(spark()))) {
      Classifier fitted =
          trainer.fit(pass -> shards.sum(new Flaky(pass)), local.encoding(), table(file), List::of);
      assertSame(fitted, local, table(file));
    }
    assertThat(FAILURES).hasValueGreaterThan(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {PIMA, IRIS})
  void weightsGiveTheLocalFit(String file) {
    Path basis = directory.resolve("basis.cavity");
    Classifier plain = localFit(file, basis);
    Dataset<Row> data = csv(file);
    String first = data.columns()[0];
    Table rows = table(file);
    Table weighted =
        rows.withColumn(
            "w",
            IntStream.range(0, rows.rowCount())
                .mapToObj(
                    i ->
                        Double.toString(
                            Math.floor(Double.parseDouble(rows.text(i, first))) % 4 / 2))
                .toList());
    Classifier local =
        Trainer.defaults()
            .basisOf(Classifier.load(basis))
            .fit(weighted.weightedBy("w"), plain.encoding());
    Dataset<Row> frame =
        data.withColumn("w", floor(FrameLayout.named(first)).mod(4).divide(2)).repartition(3);

    Classifier fitted =
        byName(data).setWeightCol("w").setBasisFrom(basis.toString()).fit(frame).classifier();

    assertSame(fitted, local, rows);
    assertThat(weightless(fitted)).hasSize(1).isEqualTo(weightless(local));
    assertThat(fitted.leaveOneOut().logLoss())
        .isCloseTo(local.leaveOneOut().logLoss(), offset(1e-6))
        .isNotEqualTo(plain.leaveOneOut().logLoss());
  }

  @Test
  void aNumberEqualsTheLocalFitInAPipelineAndInTheJobs() throws IOException {
    String file = "datasets/mcycle.csv";
    Table rows = table(file);
    Dataset<Row> data = csv(file).repartition(3);
    CavityRegressor estimator =
        new CavityRegressor().setInputCols(data.columns()[0]).setLabelCol("accel").setInterval(0.9);
    CavityRegressionModel own =
        estimator.copy(ParamMap.empty()).setKernel("rbf").setBasis(12).setSampleRows(100).fit(data);
    assertThat(own.regressor().model().noiseField()).isPresent();
    assertThat(own.regressor().selfAssessment().rows()).isEqualTo(rows.rowCount());
    String basis = directory.resolve("basis.cavity").toString();
    own.saveFile(spark(), basis);
    Regressor source = Regressor.load(Path.of(basis));
    Trainer held = Trainer.defaults().basisOf(source);
    Regressor local = Regressor.of(held.model(rows, source.model().encoding())).orElseThrow();

    estimator.setBasisFrom(basis).setSampleRows(30).setQuantileProbabilities(0.5);
    String saved = directory.resolve("pipeline").toString();
    new Pipeline().setStages(new PipelineStage[] {estimator}).fit(data).save(saved);
    Dataset<Row> scored = PipelineModel.load(saved).transform(csv(file));
    Estimates wanted = local.predict(rows);
    List<Row> found = scored.select("prediction", "deviation", "low", "quantiles").collectAsList();
    for (int i = 0; i < rows.rowCount(); i++) {
      Row row = found.get(i);
      assertThat(row.getDouble(0)).isCloseTo(wanted.predicted(i), offset(1e-6));
      assertThat(row.getDouble(1)).isCloseTo(wanted.deviation(i), offset(1e-6));
      assertThat(row.getDouble(2)).isCloseTo(wanted.low(i, 0.9), offset(1e-6));
      assertThat(row.<Vector>getAs(3).apply(0)).isCloseTo(wanted.median(i), offset(1e-6));
    }
    assertThat(new RegressionEvaluator().setLabelCol("accel").evaluate(scored))
        .isCloseTo(local.test(rows).rmse(), offset(1e-6));
    assertThatThrownBy(() -> CavityModel.loadFile(spark(), basis))
        .hasMessageContaining("CavityRegressionModel");

    String model = directory.resolve("job.cavity").toString();
    String out = directory.resolve("scored").toString();
    assertThat(SubmitIT.inProcess("fit", file, "--target", "time")).isEqualTo(2);
    assertThat(SubmitIT.inProcess("fit", file, "--basis", "8", "--tune", "none", "--out", model))
        .isZero();
    assertThat(SubmitIT.inProcess("predict", model, file, "--interval", "0.9", "--out", out))
        .isZero();
    assertThat(csv(out).first().<Double>getAs("high"))
        .isCloseTo(Regressor.load(Path.of(model)).predict(rows).high(0, 0.9), offset(1e-6));
  }

  @Test
  void gradesEqualTheLocalFit() {
    Dataset<Row> data = csv(IRIS);
    String[] grades = {"virginica", "versicolor", "setosa"};
    CavityModel model = byName(data).setGrades(grades).setKernel("rbf").setBasis(10).fit(data);
    Classifier fitted = model.classifier();
    assertThat(fitted.classes()).containsExactly(grades);
    assertThat(fitted.leaveOneOut().errorRate()).isLessThan(0.1);
    Path basis = directory.resolve("basis.cavity");
    fitted.save(basis);
    assertSame(
        byName(data).setBasisFrom(basis.toString()).fit(data).classifier(),
        Trainer.defaults().basisOf(fitted).fit(table(IRIS), fitted.encoding()),
        table(IRIS));
  }

  @Test
  void textEqualsTheLocalFitAndRandomWordsAreLeftOut() throws IOException {
    Random random = new Random(1);
    Supplier<String> word =
        () ->
            random
                .ints(2 + random.nextInt(6), 'a', 'z')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    List<String> lines = new ArrayList<>(List.of("x,notes,junk,y"));
    for (int i = 0; i < 90; i++) {
      lines.add(
          String.join(
              ",",
              "" + random.nextGaussian(),
              word.get() + (i % 2 == 0 ? " superb" : " rancid"),
              word.get() + " " + word.get(),
              "" + i % 2));
    }
    String file = Files.write(directory.resolve("notes.csv"), lines).toString();
    Classifier fitted = byName(csv(file)).setBasis(20).fit(csv(file)).classifier();
    assertThat(fitted.encoding().inputs().texts()).containsExactly("notes");
    assertThat(fitted.leaveOneOut().errorRate()).isLessThan(0.1);
    Path basis = directory.resolve("basis.cavity");
    fitted.save(basis);
    assertSame(
        byName(csv(file)).setBasisFrom(basis.toString()).fit(csv(file).repartition(2)).classifier(),
        Trainer.defaults().basisOf(fitted).fit(table(file), fitted.encoding()),
        table(file));
  }

  @Test
  void weightsAreRelativeToTheMeanOfAllRowsAndCountsAreNot() {
    Dataset<Row> data = csv(PIMA);
    Dataset<Row> frame =
        data.withColumn("w", FrameLayout.named("age").multiply(1e3)).repartition(3);
    CavityClassifier small =
        byName(data).setKernel("rbf").setTune("none").setBasis(10).setSampleRows(30);
    double total =
        1e3
            * data.select("age").collectAsList().stream()
                .mapToDouble(row -> Double.parseDouble(row.get(0).toString()))
                .sum();

    Classifier weighted = small.setWeightCol("w").fit(frame).classifier();
    Classifier counted = small.setWeightCol("").setCountsCol("w").fit(frame).classifier();

    assertThat(weighted.encoding().meanWeight()).hasValueCloseTo(total / 200, offset(1e-6));
    assertThat(weighted.leaveOneOut().weight()).isCloseTo(200, offset(1e-6));
    assertThat(counted.leaveOneOut().weight()).isCloseTo(total, offset(1e-3));
  }

  private static List<Long> weightless(Classifier model) {
    return model.notices().stream()
        .filter(notice -> notice.code() == Code.WEIGHTLESS_ROWS)
        .map(Notice::times)
        .toList();
  }

  @Test
  void aVectorModelWithWeightsAndThresholdsScoresAFrameWithoutWeights() {
    Dataset<Row> data = csv(PIMA);
    Dataset<Row> vectors =
        new VectorAssembler()
            .setInputCols(new String[] {"glu", "bmi"})
            .setOutputCol("features")
            .transform(data);
    CavityClassifier estimator =
        new CavityClassifier()
            .setLabelCol("type")
            .setBasis(10)
            .setWeightCol("ped")
            .setThresholds(0.8, 0.2);

    List<Row> scored =
        estimator
            .fit(vectors)
            .transform(vectors.select("features"))
            .select("probability", "predictedLabel")
            .collectAsList();

    assertThat(scored)
        .hasSize(200)
        .allMatch(
            row -> row.getString(1).equals(row.<Vector>getAs(0).apply(1) > 0.2 ? "Yes" : "No"));
    assertThatThrownBy(() -> estimator.fit(vectors.withColumn("ped", col("ped").minus(0.2))))
        .hasMessageContaining("is not a weight");
    assertThatThrownBy(() -> estimator.setThresholds(0.5).fit(vectors).transform(vectors))
        .hasMessageContaining("for each class");
  }

  /** Fails in the first try of one partition, after its rows have been added. */
  private record Flaky(Pass pass) implements Pass {
    @Override
    public Sum open(Algebra algebra) {
      Sum sum = pass.open(algebra);
      return new Sum() {
        @Override
        public void add(Observations rows) {
          sum.add(rows);
          if (TaskContext.getPartitionId() == 1 && TaskContext.get().attemptNumber() == 0) {
            throw new IllegalStateException("failure " + FAILURES.incrementAndGet());
          }
        }

        @Override
        public double[] total() {
          return sum.total();
        }

        @Override
        public void close() {
          sum.close();
        }
      };
    }
  }

  @Test
  void aWholeFitDoesNotDependOnThePartitioning() {
    Dataset<Row> data = csv(PIMA);
    CavityClassifier estimator = byName(data).setBasis(15).setSampleRows(120);
    Classifier model = estimator.fit(data).classifier();
    assertSame(
        estimator.fit(data.orderBy(rand(2)).repartition(3)).classifier(), model, table(PIMA));
    assertThat(model.leaveOneOut().rows()).isEqualTo(200);
    assertThat(model.test(table(PIMA_TEST)).errorRate()).isLessThan(0.26);
  }

  @Test
  void theSampleIsBoundedAndMissesNothingRare() {
    Dataset<Row> data =
        spark()
            .range(0, 6000, 1, 3)
            .selectExpr(
                "sin(id) x",
                "if(id = 77, 'mauve', if(id % 2 = 0, 'red', 'blue')) colour",
                "if(id = 99, 1, 0) flag",
                "if(id = 4321, 'rare', if(sin(id) > 0, 'up', 'down')) y");
    Survey survey = survey(data, 0);
    assertThat(survey.sample().rowCount()).isBetween(100, 130);
    assertThat(survey.encoding().classes()).containsExactly("down", "rare", "up");
    assertThat(survey.encoding().features()).extracting(Feature::column).contains("flag");
    String json = JsonText.of(survey.encoding().toJson());
    assertThat(json).contains("mauve");
    assertThat(JsonText.of(survey(data.orderBy(rand(3)).repartition(9), 0).encoding().toJson()))
        .isEqualTo(json);
    assertThat(JsonText.of(survey(data, 1).encoding().toJson())).isNotEqualTo(json);
  }

  @Test
  void repeatedRowsKeepTheirSharesOfTheSample() {
    Survey survey =
        survey(spark().range(0, 5000, 1, 2).selectExpr("int(id % 10 = 0) x", "id % 10 = 0 y"), 0);
    assertThat(survey.sample().rowCount()).isBetween(95, 105);
    assertThat(Arrays.stream(survey.encoding().encoder().labels(survey.sample())).sum())
        .isBetween(9, 11);
  }

  @Test
  void readsEveryKindOfColumnAndCountsWhatItDropsOrFills() {
    Dataset<Row> data =
        spark()
            .range(0, 2400, 1, 2)
            .selectExpr(
                "if(id % 100 = 1, null, sin(id)) `x.1`",
                "float(cos(id)) f",
                "id % 7 n",
                "cast(id % 5 as decimal(4, 2)) d",
                "id % 3 = 0 b",
                "concat('k', id % 4) s",
                "date_add(date'2024-01-01', int(id % 300)) day",
                "timestamp_seconds(1700000000 + id * 4000) time",
                "if(id % 200 = 0, null, if(sin(id) + cos(3 * id) > 0, 'up', 'down')) y");
    CavityModel model = byName(data).setBasis(10).setTune("none").setSampleRows(300).fit(data);
    assertThat(model.classifier().encoding().features())
        .extracting(Feature::kind)
        .containsExactly(
            "number", "number", "number", "number", "boolean", "category", "date", "date");
    assertThat(model.classifier().leaveOneOut().rows()).isEqualTo(2388);
    assertThat(model.notices())
        .filteredOn(notice -> notice.text().contains("; first at "))
        .extracting(Notice::text)
        .satisfiesExactlyInAnyOrder(
            warning -> assertThat(warning).startsWith("24 missing cells filled in"),
            warning -> assertThat(warning).startsWith("Left out 12 rows with no label"));
    assertThat(model.transform(data).select("prediction").collectAsList()).hasSize(2400);
  }

  @Test
  void refusesBadDataAndSettings() {
    Dataset<Row> data = csv(PIMA);
    assertRefused(byName(data).setFlip(0.7), data, "--flip");
    assertRefused(byName(data).setTune("best"), data, "--tune");
    assertRefused(byName(data).setBasisFrom("any").setBasis(3), data, "--basis does not apply");
    assertRefused(byName(data).setLabelCol("kind"), data, "kind");
    assertRefused(new CavityClassifier().setLabelCol("type"), data, "featuresCol");
    assertRefused(byName(data), data.limit(0), "no rows");
    assertRefused(byName(data), data.where("type = 'No'"), "only one class");
    Dataset<Row> late =
        spark()
            .range(0, 3000, 1, 2)
            .selectExpr("if(id = 2999, 'oops', string(sin(id))) x", "id % 2 y");
    assertRefused(
        byName(late).setSampleRows(50).setBasis(5).setTune("none"),
        late,
        "partition 1 after its first 1000 rows, row 500");
    assertThat(spark().sparkContext().getPersistentRDDs().size()).isZero();
  }

  private static void assertRefused(CavityClassifier estimator, Dataset<Row> data, String words) {
    assertThatThrownBy(() -> estimator.fit(data))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(words);
  }

  private static Survey survey(Dataset<Row> data, long seed) {
    FrameLayout layout = ClusterFit.layout(byName(data), data.schema(), 0);
    return Survey.of(
        layout.lines(data), layout, Schema.defaults().label("y"), Optional.empty(), 100, seed);
  }
}
