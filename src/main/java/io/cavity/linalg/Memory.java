package io.cavity.linalg;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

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
    long total = installed();
    try {
      return Files.readAllLines(Path.of("/proc/meminfo")).stream()
          .filter(line -> line.startsWith("MemAvailable:"))
          .map(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .reduce(total / 10 * 9, Math::min);
    } catch (IOException notLinux) {
      return total / 10 * 9;
    }
  }
}
