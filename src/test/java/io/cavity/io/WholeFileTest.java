package io.cavity.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @TempDir Path folder;

  @Test
  void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
    Path file = Files.writeString(folder.resolve("model"), "old");
    WholeFile.Content failing =
        out -> {
          out.write("x".repeat(200_000));
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> WholeFile.write(file, failing))
        .hasMessageContainingAll("model", "No space");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("model");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAndPermissionsSurvive() throws IOException {
    Path file = Files.writeString(folder.resolve("model"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    WholeFile.write(link, out -> out.write("new"));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void aPlaceThatCannotHoldAFileIsBadInput() {
    for (Path file : new Path[] {folder, folder.resolve("absent/model")}) {
      assertThatThrownBy(() -> WholeFile.requireWritable(file))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("folder");
    }
  }
}
