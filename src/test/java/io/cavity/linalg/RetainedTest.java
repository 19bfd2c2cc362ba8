package io.cavity.linalg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The budget is the process's, so each case that counts has a process of its own. */
class RetainedTest {
  private static final AtomicInteger MADE = new AtomicInteger();
  private static final AtomicInteger OPEN = new AtomicInteger();
  private static final AtomicInteger MOST_OPEN = new AtomicInteger();

  /** Claims half of the least budget, and holds nothing. */
  private static final class Counted implements Retained.Resource {
    private volatile boolean closed;

    Counted() {
      MADE.incrementAndGet();
      MOST_OPEN.accumulateAndGet(OPEN.incrementAndGet(), Math::max);
    }

    @Override
    public long bytes() {
      assertThat(closed).isFalse();
      return 64L << 20;
    }

    @Override
    public void close() {
      assertThat(closed).isFalse();
      closed = true;
      OPEN.decrementAndGet();
    }
  }

  @Test
  void thousandsOfOwnersHoldTheBudgetAndOneMoreWithoutTheCollector() throws Exception {
    assertThat(alone("each once")).isEqualTo("made 5000, most open 3");
  }

  @Test
  void ownersUsedInTurnAreMadeTwiceAtMost() throws Exception {
    String counts = alone("in turn");
    assertThat(counts).endsWith("most open 8");
    assertThat(Integer.parseInt(counts.replaceAll("made |,.*", ""))).isBetween(8, 16);
  }

  @Test
  void anOwnerInSteadyUseOutlastsThoseThatPass() throws Exception {
    assertThat(alone("one steady")).isEqualTo("made 5001, most open 3");
  }

  @Test
  void nothingIsFreedWhileThreadsUseIt() throws Exception {
    assertThat(alone("threads")).startsWith("made ");
  }

  @Test
  void aFailedMakingIsTriedAgain() {
    AtomicInteger tries = new AtomicInteger();
    Retained<Counted> owner =
        new Retained<>(
            () -> {
              if (tries.incrementAndGet() == 1) {
                throw new IllegalStateException();
              }
              return new Counted();
            });
    assertThatThrownBy(() -> owner.use(Counted::bytes)).isInstanceOf(IllegalStateException.class);
    assertThat(owner.<Long>use(Counted::bytes)).isPositive();
  }

  private static String alone(String name) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(
                java, "-XX:+DisableExplicitGC", "-cp", classes, RetainedTest.class.getName(), name)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    return out;
  }

  /** Every owner stays reachable, as if the collector never came. */
  public static void main(String[] args) {
    List<Retained<Counted>> owners =
        Stream.generate(() -> new Retained<>(Counted::new)).limit(5000).toList();
    Retained<Counted> steady = new Retained<>(Counted::new);
    new Workers(args[0].equals("threads") ? 4 : 1)
        .forEach(
            owners.size(),
            i -> {
              switch (args[0]) {
                case "each once" -> owners.get(i).use(Counted::bytes);
                case "in turn" -> owners.get(i % 8).use(Counted::bytes);
                case "one steady" -> {
                  steady.use(Counted::bytes);
                  owners.get(i).use(Counted::bytes);
                }
                default ->
                    owners
                        .get(i / 4)
                        .use(outer -> owners.get(4999 - i / 2).use(Counted::bytes) + outer.bytes());
              }
            });
    System.out.print("made " + MADE + ", most open " + MOST_OPEN);
  }
}
