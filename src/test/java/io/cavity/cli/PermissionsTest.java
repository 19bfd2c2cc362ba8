package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.cli.Run.typing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.io.Audience;
import io.cavity.io.WholeFile;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.ReadOptions;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What is made from a file is no more readable than that file. */
@DisabledOnOs(OS.WINDOWS)
class PermissionsTest {
  private static final String FIT = "fit %s --tune none --out %s";

  @TempDir Path folder;
  private Path open;
  private Path closed;
  private Path model;

  @BeforeEach
  void makeTables() throws IOException {
    open = table("open.csv", "rw-r--r--");
    closed = table("closed.csv", "rw-------");
    model = folder.resolve("m.cavity");
  }

  private Path table(String name, String mode) throws IOException {
    return chmod(Files.writeString(folder.resolve(name), "x,y\n1,a\n2,a\n3,b\n5,b\n4,\n"), mode);
  }

  private static Path chmod(Path file, String mode) throws IOException {
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  @Test
  void everyOutputOfAClosedTableIsClosed() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Path own = out.resolve("m");
    cavity(FIT + " --rows %s --report %s", closed, own, out.resolve("r"), out.resolve("h"))
        .succeeded();
    cavity("predict %s %s --out %s", own, open, out.resolve("p")).succeeded();
    typing(
            "a\n",
            "label %s --tune none --labels %s --export %s",
            closed,
            out.resolve("l"),
            out.resolve("e"))
        .succeeded();
    try (Stream<Path> files = Files.list(out)) {
      assertThat(files)
          .hasSize(6)
          .allSatisfy(file -> assertThat(mode(file)).isEqualTo("rw-------"));
    }
  }

  @Test
  void anOpenTableLeavesItToTheUmaskOrTheOldFile() throws IOException {
    cavity(FIT, open, model).succeeded();
    assertThat(mode(model)).isEqualTo(mode(Files.createFile(folder.resolve("usual"))));
    cavity("update %s %s", chmod(model, "rw-rw-r--"), open).succeeded();
    assertThat(mode(model)).isEqualTo("rw-rw-r--");
    cavity("update %s %s", model, table("team.csv", "rw-r-----")).succeeded();
    assertThat(mode(model)).isEqualTo("rw-rw----");
    cavity("update %s %s", model, closed).succeeded();
    assertThat(mode(model)).isEqualTo("rw-------");
  }

  @Test
  void theDraftIsClosedBeforeAnythingIsInIt() {
    Audience.of(closed)
        .limit(
            () ->
                WholeFile.write(
                    model,
                    out -> {
                      try (Stream<Path> files = Files.list(folder)) {
                        assertThat(files.filter(file -> file.toString().endsWith(".part")))
                            .singleElement()
                            .satisfies(draft -> assertThat(mode(draft)).isEqualTo("rw-------"));
                      }
                    }));
  }

  @Test
  void theLibraryDoesTheSame() throws IOException {
    Trainer trainer = Trainer.defaults().method(Method.ONLINE);
    trainer.fit(Tables.read(closed)).save(model);
    Path copy = folder.resolve("copy");
    Classifier.load(model).update(Tables.read(open)).save(copy);
    Path updated = folder.resolve("updated");
    try (TableReader rows = Tables.open(closed, ReadOptions.defaults())) {
      trainer.fit(Tables.read(open)).update(rows, Progress.NONE).save(updated);
    }
    assertThat(List.of(mode(model), mode(copy), mode(updated))).containsOnly("rw-------");
  }

  @Test
  void ownerAndGroupStayAndOnlyTheTablesGroupMayRead() throws IOException {
    assumeTrue(Files.getAttribute(open, "unix:uid").equals(0), "only root gives files away");
    Path team = Files.setAttribute(table("team.csv", "rw-r-----"), "unix:gid", 4321);
    cavity(FIT, team, model).succeeded();
    assertThat(Files.getAttribute(model, "unix:gid")).isEqualTo(4321);

    Files.setAttribute(chmod(model, "rw-r-----"), "unix:uid", 1234);
    Files.setAttribute(model, "unix:gid", 5678);
    cavity("update %s %s", model, open).succeeded();
    assertThat(Files.readAttributes(model, "unix:uid,gid").values()).containsOnly(1234, 5678);
    assertThat(mode(model)).isEqualTo("rw-r-----");
    cavity(FIT, team, model).succeeded();
    assertThat(mode(model)).isEqualTo("rw-------");
  }
}
