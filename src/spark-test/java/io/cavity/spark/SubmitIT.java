package io.cavity.spark;

import static io.cavity.spark.Fixtures.IRIS;
import static io.cavity.spark.Fixtures.PIMA;
import static io.cavity.spark.Fixtures.assertSame;
import static io.cavity.spark.Fixtures.csv;
import static io.cavity.spark.Fixtures.localFit;
import static io.cavity.spark.Fixtures.spark;
import static io.cavity.spark.Fixtures.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.model.Classifier;
import io.cavity.table.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packaged jar on a Spark home that holds none of Cavity's own libraries. */
class SubmitIT {
  private static final String JAR = "target/cavity-spark.jar";
  private static final String OURS =
      ".*/(target|bytedeco|ejml|picocli|siegmar|tools/jackson|commons-numbers-\\w+|tablesaw)/.*";

  @TempDir static Path home;
  @TempDir Path directory;

  private record Result(int status, String out, String err) {}

  @BeforeAll
  static void makeASparkHome() throws IOException {
    Files.createFile(home.resolve("RELEASE"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    int count = 0;
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.endsWith(".jar") && !entry.matches(OURS)) {
        Files.createSymbolicLink(jars.resolve(count++ + ".jar"), Path.of(entry));
      }
    }
  }

  @Test
  void separateExecutorsFitParquetAsOneProcessDoes() throws Exception {
    Classifier local = localFit(IRIS, directory.resolve("basis.cavity"));
    csv(IRIS).repartition(4).write().parquet(path("iris"));
    Result fit =
        submit(
            "local-cluster[2,1,1024]",
            "fit",
            path("iris"),
            "--basis-from",
            path("basis.cavity"),
            "--out",
            path("iris.cavity"));
    assertThat(fit.status).as(fit.err).isZero();
    assertThat(home.resolve("work")).isNotEmptyDirectory();
    assertSame(Classifier.load(directory.resolve("iris.cavity")), local, table(IRIS));

    assertThat(inProcess("predict", path("iris.cavity"), PIMA, "--out", path("scored")))
        .isEqualTo(2);
    String bad =
        Files.writeString(
                directory.resolve("bad.csv"), Files.readString(Path.of(IRIS)) + "1,2,x,4,setosa\n")
            .toString();
    assertThat(inProcess("predict", path("iris.cavity"), bad, "--out", path("scored")))
        .isEqualTo(2);
    assertThat(inProcess("predict", path("iris.cavity"), path("iris"), "--out", path("scored")))
        .isZero();
    assertThat(spark().read().parquet(path("scored")).where("predicted = class").count())
        .isEqualTo(150 - local.test(table(IRIS)).errors());
    assertThat(inProcess("predict", path("iris.cavity"), IRIS, "--out", path("scored")))
        .isEqualTo(2);
  }

  @Test
  void aModelOfACsvPredictsTheSameInTheCommandLine() throws Exception {
    List<String> lines = new ArrayList<>(List.of("id,size,colour,day,kind"));
    for (int row = 0; row < 200; row++) {
      lines.add(
          "%s,%s,%s,2024-03-%s,%s"
              .formatted(
                  row,
                  row % 50 == 7 ? "NA" : Math.sin(row),
                  List.of("red", "\"blue, \"\"dark\"\"\"", "").get(row % 3),
                  10 + row % 20,
                  Math.sin(row) + 0.5 * Math.cos(5 * row) > 0 ? "up" : "down"));
    }
    String data = Files.write(directory.resolve("data.csv"), lines).toString();
    Result fit =
        submit(
            "local[2]",
            "fit",
            data,
            "--id",
            "id",
            "--basis",
            "12",
            "--length-scale",
            "2",
            "--bias",
            "auto",
            "--ard=false",
            "--out",
            path("m.cavity"));
    assertThat(fit.status).as(fit.err).isZero();
    assertThat(fit.out).contains("sparse");
    assertThat(fit.err).contains("warning: 70 missing cells filled in");

    Result predict =
        submit(
            "local[2]", "predict", path("m.cavity"), data, "--id", "id", "--out", path("scored"));
    assertThat(predict.status).as(predict.err).isZero();
    assertThat(predict.err).contains("warning: 70 missing cells filled in");
    Result plain =
        java(
            "-cp",
            JAR,
            "io.cavity.cli.Main",
            "predict",
            path("m.cavity"),
            data,
            "--id",
            "id",
            "--out",
            path("plain.csv"));
    assertThat(plain.status).as(plain.err).isZero();
    assertThat(plain.err).contains("warning: 70 missing cells filled in");
    Table expected = table(path("plain.csv"));
    List<Row> scored = csv(path("scored")).orderBy("id").collectAsList();
    assertThat(scored).hasSize(200);
    assertThat(scored.get(0).schema().fieldNames())
        .containsExactlyElementsOf(expected.columnNames());
    for (int row = 0; row < 200; row++) {
      assertThat(scored.get(row).getString(1)).isEqualTo(expected.text(row, "predicted"));
      for (String column : List.of("p_down", "p_up", "field_mean", "field_variance")) {
        assertThat(scored.get(row).<Double>getAs(column))
            .isCloseTo(Double.parseDouble(expected.text(row, column)), within(1e-9));
      }
    }
  }

  @Test
  void failuresHaveTheCommandLinesStatuses() throws Exception {
    Result refused = submit("local[2]", "fit", PIMA, "--flip", "0.9", "--json");
    assertThat(refused.status).isEqualTo(2);
    assertThat(refused.err).contains("error: --flip must be");
    assertThat(refused.out).startsWith("{\"error\":{\"code\":\"bad_value\"").hasLineCount(1);
    assertThat(inProcess("fit", PIMA, "--link", "nonesuch")).isEqualTo(2);
    Path files = Files.createDirectory(directory.resolve("files"));
    Files.writeString(files.resolve("1.csv"), "a,b,y\n1,2,u\n3,4,v\n");
    for (String other : List.of("a,c,y\n1,2,u\n", "a,y\n1,u\n")) {
      Files.writeString(files.resolve("2.csv"), other);
      assertThat(inProcess("fit", files.toString())).isEqualTo(2);
    }
    String ragged = Files.writeString(directory.resolve("r.csv"), "a,b,y\n1,2,u\n3,v\n").toString();
    assertThat(inProcess("fit", ragged)).isEqualTo(2);
    assertThat(inProcess("fit", PIMA, "--format", "parquet")).isEqualTo(2);
    assertThat(inProcess("fit", path("absent.csv"))).isEqualTo(2);
    assertThat(inProcess("fit", ragged, "--out", ragged)).isEqualTo(2);
    assertThat(inProcess("predict", PIMA, PIMA, "--out", path("scored"))).isEqualTo(2);
    assertThat(inProcess("fit", PIMA, "--basis", "10", "--tune", "none", "--max-iterations", "1"))
        .isEqualTo(3);
  }

  @Test
  void outputsHaveTheCommandLinesGuard() throws IOException {
    Path folder = Files.createDirectory(directory.resolve("people"));
    Path table =
        Files.copy(Path.of("src/test/resources/cases/private-cells.csv"), folder.resolve("1.csv"));
    Files.setPosixFilePermissions(table, PosixFilePermissions.fromString("rw-------"));
    Path other = Files.copy(table, directory.resolve("other.txt"));
    Path link = Files.createSymbolicLink(directory.resolve("link"), folder);
    String fit = "fit " + folder + " --basis 5 --tune none --out ";
    for (String out :
        List.of(
            other.toString(),
            path("m.csv"),
            link.resolve("1.csv") + " --force",
            folder.resolve("m.cavity") + " --force")) {
      assertThat(inProcess((fit + out).split(" "))).as(out).isEqualTo(2);
    }
    assertThat(other).hasSameBinaryContentAs(table);
    Files.setPosixFilePermissions(other, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(inProcess((fit + other + " --force").split(" "))).isZero();
    assertThat(inProcess((fit + other).split(" "))).isZero();
    assertThat(other).content().contains("cavity-model").doesNotContain("example.org", "900-1");

    String predict = "predict " + other + " " + folder + " --out ";
    for (String out : List.of(folder + " --force", link + "/scored", path("scored.xlsx"))) {
      assertThat(inProcess((predict + out).split(" "))).as(out).isEqualTo(2);
    }
    assertThat(folder.toFile().list()).containsExactly("1.csv");
    assertThat(inProcess((predict + path("scored.JSON")).split(" "))).isZero();
    assertThat(spark().read().json(path("scored.JSON")).where("p_Yes > 0").count()).isEqualTo(30);
    try (Stream<Path> written = Files.walk(directory.resolve("scored.JSON"))) {
      assertThat(Stream.concat(written, Stream.of(other)))
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .endsWith("------"));
    }
  }

  @Test
  void theJarLeavesSparkAndLoggingToTheCluster() throws IOException {
    try (JarFile jar = new JarFile(JAR)) {
      assertThat(jar.stream().map(entry -> entry.getName()))
          .contains("io/cavity/spark/CavityModel.class")
          .noneMatch(
              name -> name.matches("(org/apache/spark|org/slf4j|scala|com/fasterxml/jackson)/.*"));
    }
  }

  static int inProcess(String... args) {
    spark();
    return Submit.run(args);
  }

  private Result submit(String master, String... args) throws Exception {
    List<String> line =
        new ArrayList<>(
            List.of(
                "@src/spark-test/jvm.options",
                "-cp",
                home + "/jars/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master));
    for (String setting :
        List.of(
            "spark.ui.enabled=false",
            "spark.master.rest.enabled=false",
            "spark.driver.host=127.0.0.1",
            "spark.driver.bindAddress=127.0.0.1",
            "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")) {
      line.addAll(List.of("--conf", setting));
    }
    line.add(JAR);
    line.addAll(List.of(args));
    return java(line.toArray(String[]::new));
  }

  private Result java(String... args) throws Exception {
    Path out = directory.resolve("out.txt");
    Path err = directory.resolve("err.txt");
    ProcessBuilder builder = new ProcessBuilder(System.getProperty("java.home") + "/bin/java");
    builder.command().addAll(List.of(args));
    builder.environment().put("SPARK_HOME", home.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("it ends").isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroy();
    }
  }

  private String path(String name) {
    return directory.resolve(name).toString();
  }
}
