package io.cavity;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which package may import which. docs/contributing/architecture.md gives their jobs. */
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
          Map.entry("linalg", List.of()),
          Map.entry("numerics", List.of()),
          Map.entry("text", List.of("numerics")),
          Map.entry("parameter", List.of("text")),
          Map.entry("likelihood", List.of("parameter")),
          Map.entry("likelihood.noise", List.of("likelihood")),
          Map.entry("likelihood.quantity", List.of("likelihood.noise")),
          Map.entry("kernel.matrix", List.of("linalg", "text")),
          Map.entry("kernel.forest", List.of("kernel.matrix", "parameter", "io")),
          Map.entry("kernel", List.of("kernel.forest")),
          Map.entry("inference", List.of("kernel", "likelihood")),
          Map.entry("inference.basis", List.of("inference")),
          Map.entry("inference.dense", List.of("inference.basis")),
          Map.entry("inference.sparse", List.of("inference.basis")),
          Map.entry("inference.online", List.of("inference.basis")),
          Map.entry("inference.noise", List.of("inference.basis")),
          Map.entry("inference.exact", List.of("inference.dense")),
          Map.entry("tuning", List.of("inference")),
          Map.entry("table.cell", List.of("io")),
          Map.entry("table.read", List.of("table.cell", "io.parquet")),
          Map.entry("table.encoding", List.of("table.cell", "text")),
          Map.entry("table.inspection", List.of("table.encoding")),
          Map.entry("table", List.of("table.read", "table.inspection")),
          Map.entry(
              "option",
              List.of(
                  "tuning", "table", "inference.exact", "inference.noise", "likelihood.quantity")),
          Map.entry("drift", List.of("inference", "table")),
          Map.entry("targets", List.of("inference.online", "table", "likelihood.quantity")),
          Map.entry(
              "fit", List.of("option", "drift", "targets", "inference.sparse", "inference.noise")),
          Map.entry("file", List.of("fit")),
          Map.entry("model.number", List.of("targets")),
          Map.entry("model.time", List.of("model.number")),
          Map.entry("model", List.of("file", "model.time")),
          Map.entry("tablesaw", List.of("model")),
          Map.entry("explain", List.of("model", "report")),
          Map.entry("report", List.of("io.parquet")),
          Map.entry("query", List.of("model", "report")),
          Map.entry("evaluation", List.of("query")),
          Map.entry("published", List.of("evaluation")),
          Map.entry("theory", List.of("numerics", "linalg")),
          Map.entry("theory.bayes", List.of("theory")),
          Map.entry("theory.networks", List.of("theory")),
          Map.entry("theory.olm", List.of("theory")),
          Map.entry("theory.olm.simulation", List.of("theory")),
          Map.entry("theory.setting", List.of("theory", "io")),
          Map.entry("theory.replica", List.of("theory.setting")),
          Map.entry("theory.erm", List.of("theory.setting")),
          Map.entry("pages.panel", List.of("evaluation", "explain")),
          Map.entry("pages.number", List.of("pages.panel")),
          Map.entry("pages.classes", List.of("pages.panel")),
          Map.entry("pages.time", List.of("pages.number")),
          Map.entry(
              "pages",
              List.of(
                  "pages.classes",
                  "pages.time",
                  "published",
                  "theory.bayes",
                  "theory.networks",
                  "theory.replica",
                  "theory.erm",
                  "theory.olm",
                  "theory.olm.simulation")),
          Map.entry("python", List.of("pages")),
          Map.entry("cli", List.of("pages")));

  @Test
  void packagesImportOnlyWhatLiesBelowThem() {
    assertThat(CLASSES).isNotEmpty();
    for (JavaClass type : CLASSES) {
      assertThat(MAY_IMPORT).containsKey(layer(type));
      assertThat(type.getDirectDependenciesFromSelf())
          .filteredOn(d -> d.getTargetClass().getPackageName().startsWith("io.cavity"))
          .allMatch(d -> below(layer(type)).contains(layer(d.getTargetClass())));
    }
  }

  @Test
  void noPackageLiesBelowItself() {
    MAY_IMPORT.forEach(
        (layer, imports) -> assertThat(imports).noneMatch(other -> below(other).contains(layer)));
  }

  /** The manual shows methods by which each of these returns another of them. */
  @Test
  void theOnlyFilesInACycleAreThoseThatTheManualTies() {
    Map<String, Set<String>> uses = new HashMap<>();
    for (JavaClass type : CLASSES) {
      type.getDirectDependenciesFromSelf().stream()
          .map(dependency -> file(dependency.getTargetClass().getBaseComponentType()))
          .filter(other -> !other.equals(file(type)))
          .forEach(uses.computeIfAbsent(file(type), name -> new HashSet<>())::add);
    }
    assertThat(uses.keySet())
        .filteredOn(file -> reached(uses, uses.get(file)).contains(file))
        .map(file -> file.replaceAll(".*\\.", ""))
        .containsOnly("Classifier", "OnlineLearner");
  }

  /**
   * Of {@code model} and {@code evaluation}, only the types that are named here suit any target.
   */
  @Test
  void noCommandOrPageKnowsThatTheTargetIsClasses() {
    String ofClasses =
        "io\\.cavity\\.(explain\\.Chances|pages\\.classes\\..*|.*\\.(Classes|Signs|Likelihood|Probit)"
            + "|model\\.(?!(Trainer|Models|Drift|Relevance|CutRates)$).*"
            + "|evaluation\\.(?!(CrossValidation|Evaluation|Comparer|Comparison|Gap|ScaleScan|GridSearch"
            + "|Scan|LearningCurve|Curves|Strategy|Spread|Forecaster|Forecast)$).*)";
    List<JavaClass> neutral =
        CLASSES.stream()
            .filter(type -> List.of("cli", "pages", "pages.panel", "query").contains(layer(type)))
            .filter(type -> !file(type).equals("io.cavity.pages.Targets"))
            .toList();
    assertThat(neutral).hasSizeGreaterThan(50);
    for (JavaClass type : neutral) {
      Stream<JavaClass> named =
          type.getDirectDependenciesFromSelf().stream().map(Dependency::getTargetClass);
      Stream<JavaClass> returned =
          type.getCodeUnitAccessesFromSelf().stream()
              .map(call -> call.getTarget().getRawReturnType());
      assertThat(Stream.concat(named, returned).map(used -> file(used.getBaseComponentType())))
          .as(type.getName())
          .noneMatch(name -> name.matches(ofClasses));
      assertThat(type.getCodeUnitAccessesFromSelf())
          .noneMatch(call -> call.getName().equals("classes"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "org.bytedeco.., io.cavity.linalg",
    "org.ejml.., io.cavity.linalg",
    "tech.tablesaw.., io.cavity.tablesaw",
    "org.dhatim.., io.cavity.table.read",
    "org.apache.parquet.., io.cavity.io.parquet",
    "org.apache.arrow.., io.cavity.io.parquet",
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

  @ParameterizedTest
  @CsvSource({
    "org.dhatim.., Workbook|Sheet",
    "com.fasterxml.aalto.., Workbook|Sheet",
    "javax.xml.., Workbook|Sheet",
    "org.apache.commons.compress.., Workbook|ParquetRows",
    "tools.jackson.., JsonText|PlainNumber"
  })
  void aReadersLibraryIsNeededByThatReaderAlone(String library, String readers) {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(" + readers + ").*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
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

  private static String layer(JavaClass type) {
    return type.getPackageName().replaceFirst("io\\.cavity\\.?", "");
  }

  private static String file(JavaClass type) {
    return type.getName().replaceFirst("\\$.*", "");
  }

  private static Set<String> below(String layer) {
    return reached(MAY_IMPORT, List.of(layer, ""));
  }

  private static Set<String> reached(
      Map<String, ? extends Collection<String>> edges, Collection<String> starts) {
    Set<String> found = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(starts);
    while (!open.isEmpty()) {
      String next = open.pop();
      if (found.add(next) && edges.containsKey(next)) {
        open.addAll(edges.get(next));
      }
    }
    return found;
  }
}
