package io.cavity.spark;

import static io.cavity.spark.Fixtures.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import io.cavity.table.encoding.Feature;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.feature.IndexToString;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stages behave as Spark's own classifier does. */
class ConventionsIT {
  @TempDir Path folder;

  private static Dataset<Row> indexed() {
    Dataset<Row> raw =
        csv(Fixtures.PIMA)
            .withColumn("band", org.apache.spark.sql.functions.expr("concat('b', age % 3)"));
    Dataset<Row> data =
        new StringIndexer()
            .setInputCols(new String[] {"type", "band"})
            .setOutputCols(new String[] {"label", "slot"})
            .fit(raw)
            .transform(raw);
    return new VectorAssembler()
        .setInputCols(new String[] {"glu", "slot"})
        .setOutputCol("features")
        .transform(data);
  }

  @Test
  void columnsKeepTheirIdentityAndMetadataAsUnderLogisticRegression() {
    Dataset<Row> data = indexed();
    CavityModel ours = new CavityClassifier().setBasis(10).setTune("none").fit(data);
    for (Transformer model : List.<Transformer>of(new LogisticRegression().fit(data), ours)) {
      Dataset<Row> scored = model.transform(data);
      assertThat(Arrays.copyOf(scored.schema().fields(), data.columns().length))
          .isEqualTo(data.schema().fields());
      assertThat(scored.where(data.col("glu").gt(150)).select(data.col("glu")).collectAsList())
          .isEqualTo(data.where("glu > 150").select("glu").collectAsList());
      assertThat(
              new IndexToString()
                  .setInputCol("label")
                  .setOutputCol("name")
                  .transform(scored)
                  .where("name != type")
                  .count())
          .isZero();
      assertThat(scored.select("prediction").unionAll(data.select("label")).count()).isEqualTo(400);
      assertThat(scored.as("s").join(data.as("d"), "ped").count())
          .isEqualTo(data.as("s").join(data.as("d"), "ped").count());
    }
    Dataset<Row> named =
        new IndexToString()
            .setInputCol("prediction")
            .setOutputCol("name")
            .transform(ours.transform(data));
    assertThat(named.where("name = predictedLabel and name in ('No', 'Yes')").count())
        .isEqualTo(200);
    assertThat(ours.classifier().encoding().features())
        .extracting(Feature::kind)
        .containsExactly("number", "category");
  }

  @Test
  void everyParameterHasADefaultThatSurvivesSaving() throws IOException {
    new CavityClassifier().save(folder.resolve("stage").toString());
    CavityClassifier loaded = CavityClassifier.load(folder.resolve("stage").toString());
    assertThat(loaded.params()).allMatch(param -> loaded.hasDefault(param) && !loaded.isSet(param));
    assertThat(loaded.getOrDefault(loaded.basis())).isEqualTo(0);
    assertThatThrownBy(() -> ParamSettings.requireSpark4("3.5.6")).hasMessageContaining("Spark 4");
  }

  @Test
  void anOlderCharacterSetIsRefusedOrRead() throws IOException {
    String file =
        Files.write(
                folder.resolve("t.csv"),
                "x,y\n1,Bär\n2,Bör\n3,Bur\n".getBytes(StandardCharsets.ISO_8859_1))
            .toString();
    FrameFlags flags = new FrameFlags();
    assertThatThrownBy(() -> flags.read(Fixtures.spark(), file).collectAsList())
        .hasRootCauseInstanceOf(InputException.class);
    flags.charset = Charset.forName("windows-1252");
    assertThat(flags.read(Fixtures.spark(), file).collectAsList())
        .extracting(row -> row.getString(1))
        .containsExactly("Bär", "Bör", "Bur");
  }

  @Test
  void aFailedRenameLeavesTheOldModel() throws IOException {
    Path old = Files.writeString(folder.resolve("model"), "old");
    org.apache.hadoop.fs.Path part =
        new org.apache.hadoop.fs.Path(Files.writeString(folder.resolve("part"), "new").toUri());
    try (RawLocalFileSystem files =
        new RawLocalFileSystem() {
          @Override
          public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
              throws IOException {
            return !from.equals(part) && super.rename(from, to);
          }
        }) {
      files.initialize(URI.create("file:///"), new Configuration());
      assertThatThrownBy(
              () -> SharedModel.replace(files, part, new org.apache.hadoop.fs.Path(old.toUri())))
          .isInstanceOf(IOException.class);
    }
    assertThat(old).hasContent("old");
  }
}
