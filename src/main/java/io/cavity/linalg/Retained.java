package io.cavity.linalg;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Native matrices for an owner that users should not have to close. They are made at their first
 * use, and freed when the owner is collected. The collector cannot feel native memory and may never
 * come, so all owners share a budget. Past it the least recently used are freed, and made again if
 * they are asked for. That shows the budget to be too small for what is alive, so it grows.
 */
public final class Retained<T extends Retained.Resource> {
  private static final long LEAST_BUDGET = 128L << 20;
  private static final Cleaner CLEANER = Cleaner.create();

  /** The slots that hold something, the least recently used first. Its lock guards every slot. */
  private static final Set<Slot<?>> FILLED = new LinkedHashSet<>();

  private static long held;
  private static long budget = LEAST_BUDGET;

  private final Supplier<? extends T> maker;
  private final Slot<T> slot = new Slot<>();

  /** Something that holds matrices. */
  public interface Resource extends AutoCloseable {
    /** How much of the budget it takes. */
    default long bytes() {
      return 0;
    }

    @Override
    void close();
  }

  /** The maker may be called again, and must make the same each time. */
  public Retained(Supplier<? extends T> maker) {
    this.maker = maker;
    CLEANER.register(this, slot::abandon);
  }

  /** Uses the resource, which must not escape. Threads may call this together. */
  public <R> R use(Function<T, R> action) {
    T resource = borrow();
    try {
      return action.apply(resource);
    } finally {
      slot.giveBack();
      Reference.reachabilityFence(this);
    }
  }

  /** Making is slow, so only this owner's users wait for it. */
  private synchronized T borrow() {
    T resource = slot.borrowOrMakeRoom();
    return resource != null ? resource : slot.fill(maker.get());
  }

  /** What outlives the owner, so it must not refer to the owner or the maker. */
  private static final class Slot<T extends Resource> {
    private @Nullable T resource;
    private int users;
    private long bytes;
    private long addedToBudget;

    @Nullable T borrowOrMakeRoom() {
      synchronized (FILLED) {
        if (resource != null) {
          users++;
          return resource;
        }
        if (bytes > 0) { // freed too soon
          long more = Math.max(0, Math.min(bytes, Memory.installed() / 4 * 3 - budget));
          addedToBudget += more;
          budget += more;
        }
        for (Iterator<Slot<?>> oldest = FILLED.iterator(); held > budget && oldest.hasNext(); ) {
          Slot<?> other = oldest.next();
          if (other.users == 0) {
            oldest.remove();
            other.empty();
          }
        }
        return null;
      }
    }

    T fill(T made) {
      synchronized (FILLED) {
        resource = made;
        users++;
        bytes = made.bytes();
        held += bytes;
        return made;
      }
    }

    void giveBack() {
      synchronized (FILLED) {
        users--;
        FILLED.remove(this);
        FILLED.add(this);
      }
    }

    void abandon() {
      synchronized (FILLED) {
        budget -= addedToBudget;
        FILLED.remove(this);
        empty();
      }
    }

    private void empty() {
      if (resource != null) {
        resource.close();
        resource = null;
        held -= bytes;
      }
    }
  }
}
