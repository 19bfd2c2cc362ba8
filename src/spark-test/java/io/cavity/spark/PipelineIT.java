package io.cavity.spark;

import static io.cavity.spark.Fixtures.IRIS;
import static io.cavity.spark.Fixtures.PIMA;
import static io.cavity.spark.Fixtures.PIMA_TEST;
import static io.cavity.spark.Fixtures.csv;
import static io.cavity.spark.Fixtures.spark;
import static io.cavity.spark.Fixtures.table;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineIT {
  @TempDir Path directory;

  @Test
  void crossValidatesAPipelineThatIsSavedAndLoaded() throws IOException {
    Dataset<Row> data = csv(PIMA).withColumn("label", expr("double(type = 'Yes')"));
    CavityClassifier estimator =
        new CavityClassifier().setBasis(10).setTune("none").setSeed(4).setProbabilityCol("p");
    Pipeline pipeline =
        new Pipeline().setStages(new PipelineStage[] {assembler(data, 7), estimator});
    new CrossValidator()
        .setEstimator(pipeline)
        .setEvaluator(new BinaryClassificationEvaluator())
        .setEstimatorParamMaps(
            new ParamGridBuilder().addGrid(estimator.lengthScale(), new double[] {0.05, 4}).build())
        .setNumFolds(2)
        .setParallelism(2)
        .save(path("validator"));
    CrossValidatorModel fitted = CrossValidator.load(path("validator")).fit(data);
    assertThat(fitted.avgMetrics()[1]).isGreaterThan(0.75).isGreaterThan(fitted.avgMetrics()[0]);

    fitted.save(path("fitted"));
    CrossValidatorModel loaded = CrossValidatorModel.load(path("fitted"));
    assertThat(loaded.transform(data).select("p").collectAsList())
        .isEqualTo(fitted.transform(data).select("p").collectAsList());
    assertThat(((PipelineModel) loaded.bestModel()).stages()[1].uid()).isEqualTo(estimator.uid());
    assertThat(loaded.transformSchema(data.schema()).fieldNames())
        .isEqualTo(loaded.transform(data).columns());
  }

  @Test
  void anOptionWithoutAnAccessorIsAParameterThatIsSavedAndHeeded() throws IOException {
    Dataset<Row> data = csv(PIMA);
    CavityClassifier estimator = Fixtures.byName(data).setBasis(5).setTune("none");
    assertThat(estimator.params())
        .extracting(Param::name)
        .isSorted()
        .doesNotHaveDuplicates()
        .contains("link", "parameter", "maxIterations")
        .doesNotContain("firstRows", "method", "threads");
    estimator.set("parameter", new String[] {"noise=0.25"});
    new Pipeline().setStages(new PipelineStage[] {estimator}).save(path("pipeline"));
    CavityModel model = (CavityModel) Pipeline.load(path("pipeline")).fit(data).stages()[0];
    assertThat(model.classifier().hyperparameters().noise()).isEqualTo(0.25);

    estimator.set("link", "nonesuch");
    assertThatThrownBy(() -> estimator.copy(ParamMap.empty()).fit(data))
        .hasMessageContaining("nonesuch");
  }

  @Test
  void aNumericLabelIsItsOwnIndexEvenWhereOneIsSkipped() {
    Dataset<Row> iris =
        csv(IRIS).withColumn("label", expr("decode(class, 'setosa', 0, 'versicolor', 1, 3)"));
    Dataset<Row> data = assembler(iris, 4).transform(iris);
    CavityModel model = new CavityClassifier().setBasis(15).fit(data);
    Dataset<Row> scored = model.transform(data);
    Row last = scored.where("label = 3").first();
    assertThat(last.<Double>getAs("prediction")).isEqualTo(3);
    assertThat(last.<String>getAs("predictedLabel")).isEqualTo("3");
    assertThat(last.<Vector>getAs("probability").toArray())
        .containsExactly(new double[] {0, 0, 0, 1}, within(0.1));
    assertThat(last.<Vector>getAs("rawPrediction").argmax()).isEqualTo(3);
    assertThat(new MulticlassClassificationEvaluator().setMetricName("accuracy").evaluate(scored))
        .isGreaterThan(0.93);
    assertThat(new MulticlassClassificationEvaluator().setMetricName("logLoss").evaluate(scored))
        .isLessThan(0.2);
    assertThatThrownBy(() -> model.transform(assembler(iris, 3).transform(iris)).collectAsList())
        .hasMessageContaining("a vector of 3 numbers, but 4 are expected");
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "ONLINE", "SPARSE"})
  void anySavedModelScoresByColumnName(Method method) {
    Classifier local = Trainer.defaults().method(method).lengthScale(3).fit(table(PIMA));
    local.save(directory.resolve("pima.cavity"));
    Dataset<Row> data =
        csv(PIMA_TEST)
            .selectExpr("age", "ped", "bmi as BMI", "skin", "bp", "glu", "npreg", "array(1) other");
    List<Row> scored =
        CavityModel.loadFile(spark(), path("pima.cavity")).transform(data).collectAsList();
    Predictions expected = local.predict(table(PIMA_TEST));
    assertThat(scored).hasSize(expected.size());
    for (int row = 0; row < expected.size(); row++) {
      assertThat(scored.get(row).<Vector>getAs("probability").toArray())
          .containsExactly(expected.probabilities(row), within(1e-9));
      assertThat(scored.get(row).<String>getAs("predictedLabel")).isEqualTo(expected.label(row));
      assertThat(scored.get(row).<Double>getAs("prediction")).isEqualTo(expected.choice(row));
    }
  }

  @Test
  void scoringCountsFilledCellsOnceOverAllPartitions() {
    CavityModel model = CavityModel.of(Trainer.defaults().fit(table("datasets/crabs.csv")));
    Dataset<Row> data =
        spark()
            .range(0, 2500, 1, 2)
            .selectExpr(
                "if(id % 500 = 0, concat('new', id), 'B') sp",
                "1 index", "if(id % 2 = 0, null, 9) FL", "7 RW", "18 CL", "21 CW", "8 BD");
    Warnings warnings = Warnings.in(spark());
    Dataset<Row> scored = model.transform(data, warnings);
    assertThat(scored.collectAsList()).hasSize(2500).isEqualTo(scored.collectAsList());
    assertThat(warnings.value())
        .satisfiesExactly(
            warning ->
                assertThat(warning).startsWith("5 cells with a category not seen").contains("new0"),
            warning -> assertThat(warning).startsWith("1250 missing cells filled in"));
    assertThat(warnings.notices())
        .extracting(
            Notice::code, notice -> notice.count().getAsLong(), notice -> notice.place().column())
        .containsExactly(
            tuple(Code.UNSEEN_CATEGORY, 5L, "sp"), tuple(Code.MISSING_CELLS, 1250L, "FL"));
    Warnings ofOneTask = Warnings.in(spark());
    model.transform(data, ofOneTask).coalesce(1).collectAsList();
    assertThat(ofOneTask.notices()).extracting(Notice::times).containsExactly(5L, 1250L);
    assertThatThrownBy(() -> model.transform(data.drop("CL"))).hasMessageContaining("\"CL\"");
    assertThatThrownBy(() -> model.transform(scored)).hasMessageContaining("already has a column");
  }

  private static VectorAssembler assembler(Dataset<Row> data, int columns) {
    return new VectorAssembler()
        .setInputCols(Arrays.copyOf(data.columns(), columns))
        .setOutputCol("features");
  }

  private String path(String name) {
    return directory.resolve(name).toString();
  }
}
