package io.cavity.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On mock trees of a machine with 8,192,000 bytes, of which 5,120,000 are available. */
class MemoryTest {
  private static final long NONE = -1;

  @TempDir Path root;

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text);
  }

  private void runIn(int version, String name) throws IOException {
    write("proc/meminfo", "MemTotal:    8000 kB\nMemAvailable:    5000 kB\n");
    write(
        "proc/self/cgroup",
        version == 1 ? "5:cpu,cpuacct:/other\n4:memory:" + name + "\n0::/\n" : "0::" + name + "\n");
  }

  private void cgroup(int version, String name, long limit, long held) throws IOException {
    if (version == 1) {
      String folder = "sys/fs/cgroup/memory" + name;
      write(folder + "/memory.limit_in_bytes", limit < 0 ? "9223372036854771712" : limit + "\n");
      write(folder + "/memory.stat", "rss 1\ntotal_rss_huge 7\ntotal_rss " + held + "\n");
    } else {
      write("sys/fs/cgroup" + name + "/memory.max", limit < 0 ? "max\n" : limit + "\n");
      write(
          "sys/fs/cgroup" + name + "/memory.stat", "anon " + held + "\nfile 300000\nanon_thp 7\n");
    }
  }

  @Test
  void withoutLinuxItIsMostOfWhatIsInstalled() {
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(900_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void withoutALimitItIsWhatIsAvailable(int version) throws IOException {
    runIn(version, "/user");
    cgroup(version, "/user", NONE, 3000_000);
    assertThat(Memory.outsideHeap(8192_000, root)).isEqualTo(5120_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aContainerHasItsLimitLessWhatItHolds(int version) throws IOException {
    runIn(version, "/");
    cgroup(version, "", 1000_000, 600_000);
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(300_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aJobIsNotChargedForTheRestOfTheMachine(int version) throws IOException {
    runIn(version, "/slurm/job:7");
    cgroup(version, "", NONE, 3000_000);
    cgroup(version, "/slurm", NONE, 2000_000);
    cgroup(version, "/slurm/job:7", 1000_000, 100_000);
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(800_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aStepSharesTheLimitOfItsJob(int version) throws IOException {
    runIn(version, "/job/step");
    cgroup(version, "/job", 1000_000, 700_000);
    cgroup(version, "/job/step", NONE, 100_000);
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(200_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aContainerWithoutANamespaceFindsItsOwnSubtree(int version) throws IOException {
    runIn(version, "/docker/abc/task");
    cgroup(version, "", 2000_000, 600_000);
    cgroup(version, "/task", 1000_000, 400_000);
    assertThat(Memory.outsideHeap(1000_000, root)).isEqualTo(500_000);
  }
}
