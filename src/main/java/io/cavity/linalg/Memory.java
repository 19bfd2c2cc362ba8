package io.cavity.linalg;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/** How much memory there is for matrices. */
public final class Memory {
  private Memory() {}

  /** A size such as "3.2 GB". */
  public static String describe(long bytes) {
    return bytes >= 1_000_000_000
        ? String.format(Locale.ROOT, "%.1f GB", bytes / 1e9)
        : String.format(Locale.ROOT, "%.0f MB", bytes / 1e6);
  }

  public static long onHeap() {
    return Runtime.getRuntime().maxMemory() / 10 * 7;
  }

  /** Of the machine or container. */
  static long installed() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  /** Most of what is installed, and no more than Linux says is available. */
  static long outsideHeap() {
    return outsideHeap(installed(), Path.of("/"));
  }

  /**
   * The process's own cgroup, and each above it, has its limit less what it holds already, apart
   * from the cache of files.
   */
  static long outsideHeap(long installed, Path root) {
    Path machine = root.resolve("proc/meminfo");
    boolean isLimited = installed < 1024 * figure(machine, "MemTotal:").orElse(0);
    long room =
        Math.min(most(installed), 1024 * figure(machine, "MemAvailable:").orElse(installed / 1024));
    for (Cgroups version : Cgroups.VERSIONS) {
      Path mount = root.resolve(version.mount);
      Path own = mount.resolve(version.nameOfOwn(root));
      if (isLimited) { // perhaps by a cgroup that is out of sight
        room = Math.min(room, most(installed) - version.held(own));
      }
      for (Path group = inSight(mount, own);
          group != null && group.startsWith(mount);
          group = group.getParent()) {
        long limit = figure(group.resolve(version.limit), "").orElse(Long.MAX_VALUE);
        room = Math.min(room, most(limit) - version.held(group));
      }
    }
    return Math.max(0, room);
  }

  private static long most(long bytes) {
    return bytes / 10 * 9;
  }

  /** A container without a cgroup namespace sees the host's names, but only its own subtree. */
  private static Path inSight(Path mount, Path own) {
    for (int from = mount.getNameCount(); from < own.getNameCount(); from++) {
      Path group = mount.resolve(own.subpath(from, own.getNameCount()));
      if (Files.isDirectory(group)) {
        return group;
      }
    }
    return mount;
  }

  /** The two versions of Linux's control groups. */
  private record Cgroups(String mount, String controller, String limit, String heldKey) {
    static final List<Cgroups> VERSIONS =
        List.of(
            new Cgroups("sys/fs/cgroup/memory", "memory", "memory.limit_in_bytes", "total_rss "),
            new Cgroups("sys/fs/cgroup", "", "memory.max", "anon "));

    /** From a line such as {@code 4:memory:/slurm/job_7}. */
    String nameOfOwn(Path root) {
      return lines(root.resolve("proc/self/cgroup")).stream()
          .map(line -> line.split(":", 3))
          .filter(parts -> List.of(parts[1].split(",", -1)).contains(controller))
          .map(parts -> parts[2].substring(1))
          .findFirst()
          .orElse("");
    }

    long held(Path group) {
      return figure(group.resolve("memory.stat"), heldKey).orElse(0);
    }
  }

  private static OptionalLong figure(Path file, String key) {
    return lines(file).stream()
        .filter(line -> line.matches(key + " *\\d{1,18}( kB)?"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst();
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException notHere) {
      return List.of();
    }
  }
}
