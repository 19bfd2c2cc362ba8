package io.cavity.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java on the latest release's Spark page still compiles. */
class ReleasedManualIT {
  private static final String AROUND =
      """
      import io.cavity.spark.*;
      import org.apache.spark.ml.*;
      import org.apache.spark.ml.evaluation.*;
      import org.apache.spark.ml.feature.*;
      import org.apache.spark.ml.tuning.*;
      import org.apache.spark.sql.*;
      class Page {
        CavityModel model;
        void run(SparkSession spark, VectorAssembler assembler, Dataset<Row> training, Dataset<Row> rows)
            throws Exception { BLOCKS }
      }
      """;

  @Test
  void theBlocksCompile(@TempDir Path folder) throws Exception {
    String commit = Files.readString(Path.of("src/test/resources/manual/commit")).strip();
    Process git =
        new ProcessBuilder("git", "grep", "-h", "", commit, "--", "docs/*spark.md").start();
    String page = new String(git.getInputStream().readAllBytes(), UTF_8);
    assumeTrue(git.waitFor() == 0, "The release is not in this clone.");
    String blocks =
        Pattern.compile("(?ms)^```java\n(.*?)^```")
            .matcher(page)
            .results()
            .map(block -> "{\n" + block.group(1) + "}\n")
            .collect(joining());
    assertThat(blocks).contains("CavityClassifier");

    Path source = Files.writeString(folder.resolve("Page.java"), AROUND.replace("BLOCKS", blocks));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    String[] args = {"-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, said, said, args))
        .as(said.toString(UTF_8))
        .isZero();
  }
}
