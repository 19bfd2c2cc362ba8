package io.cavity;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the code to the table in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.cavity");

  private static final Map<String, List<String>> MAY_IMPORT =
      Map.ofEntries(
          Map.entry("", List.of()),
          Map.entry("io", List.of()),
          Map.entry("io.parquet", List.of("io")),
          Map.entry("python", List.of("pages")),
          Map.entry("linalg", List.of()),
          Map.entry("numerics", List.of()),
          Map.entry("parameter", List.of("numerics")),
          Map.entry("likelihood", List.of("parameter")),
          Map.entry(
              "kernel",
              List.of(
                  "parameter", "linalg", "io", "kernel.builtin", "kernel.matrix", "kernel.forest")),
          Map.entry("kernel.forest", List.of("kernel")),
          Map.entry("kernel.builtin", List.of("kernel")),
          Map.entry("kernel.matrix", List.of("kernel")),
          Map.entry("inference", List.of("kernel", "likelihood")),
          Map.entry("inference.basis", List.of("inference")),
          Map.entry("inference.dense", List.of("inference.basis")),
          Map.entry("inference.sparse", List.of("inference.basis")),
          Map.entry("inference.exact", List.of("inference.dense")),
          Map.entry("inference.online", List.of("inference.basis")),
          Map.entry("tuning", List.of("inference")),
          Map.entry("table.cell", List.of("io")),
          Map.entry("table.read", List.of("table.cell", "io.parquet")),
          Map.entry("table.inspection", List.of("table.encoding")),
          Map.entry("table.encoding", List.of("table.cell", "io", "numerics")),
          Map.entry("table", List.of("table.read", "table.inspection")),
          Map.entry(
              "model",
              List.of(
                  "tuning",
                  "table",
                  "inference.exact",
                  "inference.sparse",
                  "inference.online",
                  "model.state",
                  "model.option",
                  "model.file")),
          Map.entry("model.state", List.of("model")),
          Map.entry("model.option", List.of("model")),
          Map.entry("model.file", List.of("model")),
          Map.entry("tablesaw", List.of("model")),
          Map.entry("explain", List.of("model")),
          Map.entry("report", List.of("io.parquet")),
          Map.entry("query", List.of("model", "report")),
          Map.entry("evaluation", List.of("query")),
          Map.entry("published", List.of("evaluation", "report")),
          Map.entry("theory", List.of("numerics", "linalg")),
          Map.entry("theory.bayes", List.of("theory")),
          Map.entry("theory.networks", List.of("theory")),
          Map.entry("theory.olm", List.of("theory")),
          Map.entry("theory.olm.simulation", List.of("theory")),
          Map.entry("theory.setting", List.of("theory", "io")),
          Map.entry("theory.replica", List.of("theory.setting")),
          Map.entry("theory.erm", List.of("theory.setting")),
          Map.entry(
              "pages",
              List.of(
                  "explain",
                  "published",
                  "theory.bayes",
                  "theory.networks",
                  "theory.replica",
                  "theory.erm",
                  "theory.olm",
                  "theory.olm.simulation")),
          Map.entry("cli", List.of("pages")));

  @Test
  void packagesImportOnlyWhatLiesBelowThem() {
    assertThat(CLASSES).isNotEmpty();
    for (JavaClass type : CLASSES) {
      assertThat(MAY_IMPORT).containsKey(layer(type));
      assertThat(type.getDirectDependenciesFromSelf())
          .filteredOn(d -> d.getTargetClass().getPackageName().startsWith("io.cavity"))
          .filteredOn(d -> !isTableTerm(type, d.getTargetClass()))
          .allMatch(d -> below(layer(type)).contains(layer(d.getTargetClass())));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "org.bytedeco.., io.cavity.linalg",
    "org.ejml.., io.cavity.linalg",
    "tools.jackson.., io.cavity.io..",
    "tech.tablesaw.., io.cavity.tablesaw",
    "org.dhatim.., io.cavity.table.read",
    "org.apache.parquet.., io.cavity.io.parquet",
    "org.apache.arrow.., io.cavity.io.parquet",
    "com.ibm.icu.., io.cavity.table.read",
    "smile.., io.cavity.evaluation",
    "org.apache.batik.., io.cavity.report",
    "picocli.., io.cavity.cli",
    "me.tongfei.., io.cavity.cli"
  })
  void eachLibraryIsReachedFromOnePackage(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  @Test
  void onlyTheWorkbookAndParquetReadersNeedTheirLibraries() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(Workbook|Sheet|ParquetRows)\\w*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.dhatim..", "org.apache.commons.compress..", "com.fasterxml.aalto..", "javax.xml..")
        .check(CLASSES);
  }

  @Test
  void tablesawIsNeitherInheritedNorPackaged() throws IOException {
    assertThat(Files.readString(Path.of("pom.xml")))
        .containsPattern("tablesaw-core</artifactId>\\s*<version>.*\\s*<scope>provided</scope>");
  }

  @Test
  void sparkIsInNeitherTheOrdinaryClassesNorTheirClassPath() throws IOException {
    assertThat(CLASSES).noneMatch(type -> layer(type).equals("spark"));
    assertThat(getClass().getResource("/org/apache/spark/SparkContext.class")).isNull();
    assertThat(Files.readString(Path.of("pom.xml")))
        .containsPattern("spark-mllib.*</artifactId>\\s*<version>.*\\s*<scope>provided</scope>");
  }

  /** The packages under table use a few of its promised types, which depend on nothing. */
  private static boolean isTableTerm(JavaClass user, JavaClass used) {
    return layer(user).startsWith("table.")
        && used.getName()
            .matches(
                "io\\.cavity\\.table\\.(DateOrder|Feature|LeftOut|Scaling|TableFormat)(\\$\\w+)?");
  }

  private static String layer(JavaClass type) {
    return type.getPackageName().replaceFirst("io\\.cavity\\.?", "");
  }

  private static Set<String> below(String layer) {
    Set<String> layers = new HashSet<>(List.of(""));
    Deque<String> open = new ArrayDeque<>(List.of(layer));
    while (!open.isEmpty()) {
      String next = open.pop();
      if (layers.add(next)) {
        open.addAll(MAY_IMPORT.get(next));
      }
    }
    return layers;
  }
}
