package io.cavity.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void nestedWorkRunsOnceAndWithinTheThreadLimit() {
    Workers workers = new Workers(3);
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    AtomicInteger sum = new AtomicInteger();
    workers.forEach(
        10,
        i ->
            workers.forEach(
                10,
                j -> {
                  most.accumulateAndGet(running.incrementAndGet(), Math::max);
                  LockSupport.parkNanos(200_000);
                  sum.addAndGet(10 * i + j);
                  running.decrementAndGet();
                }));
    assertThat(sum).hasValue(4950);
    assertThat(most.get()).isBetween(1, 3);
  }

  @Test
  void theEarliestFailureIsThrownAndTheWorkersCarryOn() {
    Workers workers = new Workers(4);
    assertThatThrownBy(
            () ->
                workers.forEach(
                    50,
                    i -> {
                      if (i >= 7) {
                        throw new IllegalStateException("task " + i);
                      }
                    }))
        .hasMessage("task 7");
    assertThat(workers.map(4, i -> i * i)).containsExactly(0, 1, 4, 9);
  }
}
