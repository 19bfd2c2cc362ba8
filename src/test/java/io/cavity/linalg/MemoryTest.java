package io.cavity.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
  @Test
  void aContainerHasItsLimitLessWhatItHolds(@TempDir Path root) throws IOException {
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(900_000);
    Files.writeString(
        Files.createDirectory(root.resolve("proc")).resolve("meminfo"),
        "MemTotal: 8000 kB\nMemAvailable: 5000 kB\n");
    Files.writeString(
        Files.createDirectories(root.resolve("sys/fs/cgroup")).resolve("memory.stat"),
        "anon 600000\nfile 300000\nanon_thp 7\n");
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(300_000);
    assertThat(Memory.outsideHeap(8192_000, root)).isEqualTo(5120_000);
  }
}
