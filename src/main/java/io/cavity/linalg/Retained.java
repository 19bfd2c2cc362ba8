package io.cavity.linalg;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Native matrices that live as long as their owner, for objects that users should not have to
 * close. The collector cannot feel native memory, so it is called whenever that has doubled.
 */
public final class Retained<T extends Retained.Resource> {
  private static final long LEAST_THRESHOLD = 128L << 20;
  private static final Cleaner CLEANER = Cleaner.create();
  private static final AtomicLong HELD = new AtomicLong();
  private static final AtomicLong LOW_WATER = new AtomicLong();

  private final T resource;

  /** Something that holds matrices. */
  public interface Resource extends AutoCloseable {
    long bytes();

    @Override
    void close();
  }

  public Retained(T resource) {
    this.resource = resource;
    long bytes = resource.bytes();
    if (HELD.get() > 2 * LOW_WATER.get() + LEAST_THRESHOLD) {
      LOW_WATER.set(HELD.get());
      System.gc();
    }
    HELD.addAndGet(bytes);
    CLEANER.register(
        this,
        () -> {
          resource.close();
          LOW_WATER.accumulateAndGet(HELD.addAndGet(-bytes), Math::min);
        });
  }

  /** Uses the resource, which must not escape. */
  public <R> R use(Function<T, R> action) {
    try {
      return action.apply(resource);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
