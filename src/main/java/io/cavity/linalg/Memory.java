package io.cavity.linalg;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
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

  /** A container has its limit less what it holds already, apart from the cache of files. */
  static long outsideHeap(long installed, Path root) {
    Path machine = root.resolve("proc/meminfo");
    long room = installed / 10 * 9;
    if (installed < 1024 * figure(machine, "MemTotal:").orElse(0)) {
      room -= figure(root.resolve("sys/fs/cgroup/memory.stat"), "anon ").orElse(0);
      room -= figure(root.resolve("sys/fs/cgroup/memory/memory.stat"), "total_rss ").orElse(0);
    }
    return Math.max(
        0, Math.min(room, 1024 * figure(machine, "MemAvailable:").orElse(installed / 1024)));
  }

  private static OptionalLong figure(Path file, String key) {
    try {
      return Files.readAllLines(file).stream()
          .filter(line -> line.startsWith(key))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst();
    } catch (IOException notHere) {
      return OptionalLong.empty();
    }
  }
}
