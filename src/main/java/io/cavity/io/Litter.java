package io.cavity.io;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** A working file, which is deleted on closing, or else when the JVM is stopped. */
final class Litter implements AutoCloseable {
  private final Path path;
  private final Thread sweeper;

  /** By a second time, the name may be another command's. */
  private final AtomicBoolean isDeleted = new AtomicBoolean();

  Litter(Path path) {
    this.path = path;
    sweeper = new Thread(this::deleteOnce);
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(sweeper));
  }

  Path path() {
    return path;
  }

  @Override
  public void close() {
    deleteOnce();
    unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(sweeper));
  }

  private void deleteOnce() {
    if (!isDeleted.getAndSet(true)) {
      path.toFile().delete();
    }
  }

  private static void unlessShuttingDown(Runnable changeOfHooks) {
    try {
      changeOfHooks.run();
    } catch (IllegalStateException shuttingDown) {
      // The hooks are fixed by now, and a program may well save from one of its own.
    }
  }
}
