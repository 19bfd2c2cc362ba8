package benchmarks;

import benchmarks.Outcome.Kind;
import benchmarks.RandomFit.Approach;
import benchmarks.RandomFit.Numbers;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Random hard fits in one process: {@code Stress [FITS [FIRST_SEED]]}. It exits with status 1 after
 * a fault. The heap must be of a fixed size and touched at the start, so that all of it is
 * resident.
 */
public final class Stress {
  private static final int SAMPLES = 10;

  private Stress() {}

  public static void main(String[] args) throws IOException {
    int fits = args.length > 0 ? Integer.parseInt(args[0]) : 2793;
    int first = args.length > 1 ? Integer.parseInt(args[1]) : -784;
    List<Outcome> outcomes = new ArrayList<>();
    System.out.println("| fits | resident size less the heap |\n|---|---|");
    while (outcomes.size() < fits) {
      outcomes.add(Outcome.of(RandomFit.of(first + outcomes.size())));
      if (outcomes.size() % Math.max(1, fits / SAMPLES) == 0) {
        System.out.printf(Locale.ROOT, "| %d | %.0f MB |%n", outcomes.size(), nativeBytes() / 1e6);
      }
    }
    tabulate("method", outcomes, RandomFit::approach);
    tabulate("settings", outcomes, Stress::regime);
    compareWithTap(outcomes);
    List<Outcome> faults = outcomes.stream().filter(o -> o.kind() == Kind.FAULT).toList();
    faults.forEach(
        fault -> System.out.println("- Fault at " + fault.fit() + ": " + fault.message()));
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  private static String regime(RandomFit fit) {
    Numbers numbers = fit.numbers();
    return (numbers.flip() > 0 ? "flips, " : "no flips, ")
        + (numbers.noise() < 1 ? "noise 0 or 0.001, " : "noise 1 or more, ")
        + (numbers.tune() == Criterion.NONE ? "untuned" : "tuned");
  }

  private static <K extends Comparable<K>> void tabulate(
      String heading, List<Outcome> outcomes, Function<RandomFit, K> key) {
    System.out.printf(
        "%n| %s | sound | refused | not converged | faults |%n|---|---|---|---|---|%n", heading);
    Map<K, List<Outcome>> groups =
        outcomes.stream()
            .collect(
                Collectors.groupingBy(o -> key.apply(o.fit()), TreeMap::new, Collectors.toList()));
    groups.forEach(
        (name, group) -> {
          System.out.print("| " + name + " |");
          for (Kind kind : Kind.values()) {
            System.out.print(" " + group.stream().filter(o -> o.kind() == kind).count() + " |");
          }
          System.out.println();
        });
  }

  /** Without flips the fixed point is unique, so a full basis should find dense TAP's. */
  private static void compareWithTap(List<Outcome> outcomes) {
    List<Outcome> comparable =
        outcomes.stream()
            .filter(o -> o.fit().approach() == Approach.SPARSE_FULL_BASIS)
            .filter(
                o -> o.fit().numbers().flip() == 0 && o.fit().numbers().tune() == Criterion.NONE)
            .filter(Outcome::tapSucceeds)
            .toList();
    System.out.printf(
        "%nOf %d untuned sparse fits with a full basis and no flips that dense TAP solves, these fail or differ by more than 0.001:%n%n",
        comparable.size());
    for (Outcome outcome : comparable) {
      double gap = outcome.gapToTap();
      if (!(gap <= 1e-3)) {
        System.out.println(
            "- " + outcome.fit() + ": " + (outcome.kind() == Kind.SOUND ? gap : outcome.message()));
      }
    }
  }

  /** Needs Linux. No collection is asked for, since a user's program would not ask either. */
  private static long nativeBytes() throws IOException {
    long resident =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
            .sum();
    return resident - ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted();
  }
}
