package benchmarks;

import benchmarks.Outcome.Kind;
import benchmarks.RandomFit.Approach;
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
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/**
 * Random hard fits in one process: {@code Stress [FITS [FIRST_SEED]]}. It exits with status 1 after
 * a fault. The heap must be of a fixed size and touched at the start, so that all of it is
 * resident.
 */
public final class Stress {
  private static final int SAMPLES = 10;

  /** Four rounds of the approaches that have negative seeds. */
  private static final int FIRST_OF_CLASSES = -4 * 196;

  private Stress() {}

  public static void main(String[] args) throws IOException {
    int fits = args.length > 0 ? Integer.parseInt(args[0]) : 6000;
    IntUnaryOperator seed =
        args.length > 1 ? turn -> Integer.parseInt(args[1]) + turn : Stress::usualSeed;
    List<Outcome> outcomes = new ArrayList<>();
    System.out.println("| fits | resident size less the heap |\n|---|---|");
    while (outcomes.size() < fits) {
      outcomes.add(Outcome.of(Job.of(seed.applyAsInt(outcomes.size()))));
      if (outcomes.size() % Math.max(1, fits / SAMPLES) == 0) {
        System.out.printf(Locale.ROOT, "| %d | %.0f MB |%n", outcomes.size(), nativeBytes() / 1e6);
      }
    }
    tabulate("method", outcomes, Job::approach);
    tabulate("settings", outcomes, Job::regime);
    compareWithTap(outcomes);
    List<Outcome> faults = outcomes.stream().filter(o -> o.kind() == Kind.FAULT).toList();
    faults.forEach(
        fault -> System.out.println("- Fault at " + fault.fit() + ": " + fault.message()));
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  /**
   * One fit in three is of classes under hard settings, and the others are of awkward tables. A few
   * are long.
   */
  private static int usualSeed(int turn) {
    if (turn % 60 == 1) {
      return Job.FIRST_LONG + turn / 60;
    }
    return turn % 3 == 0 ? FIRST_OF_CLASSES + turn / 3 : Job.FIRST_TABLE + turn - turn / 3 - 1;
  }

  private static <K extends Comparable<K>> void tabulate(
      String heading, List<Outcome> outcomes, Function<Job, K> key) {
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
    List<RandomFit> comparable =
        outcomes.stream()
            .map(Outcome::fit)
            .filter(RandomFit.class::isInstance)
            .map(RandomFit.class::cast)
            .filter(fit -> fit.approach() == Approach.SPARSE_FULL_BASIS)
            .filter(fit -> fit.numbers().flip() == 0 && fit.numbers().tune() == Criterion.NONE)
            .filter(RandomFit::tapSucceeds)
            .toList();
    System.out.printf(
        "%nOf %d untuned sparse fits with a full basis and no flips that dense TAP solves, these fail or differ by more than 0.001:%n%n",
        comparable.size());
    for (RandomFit fit : comparable) {
      double gap = fit.gapToTap();
      if (!(gap <= 1e-3)) {
        System.out.println(
            "- " + fit + ": " + (Double.isNaN(gap) ? Outcome.of(fit).message() : gap));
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
