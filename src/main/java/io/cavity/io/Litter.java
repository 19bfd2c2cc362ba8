package io.cavity.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A working file, which is deleted on closing, or else when the JVM is stopped. */
final class Litter implements AutoCloseable {
  private final Path path;
  private final Thread sweeper;

  Litter(Path path) {
    this.path = path;
    sweeper = new Thread(() -> path.toFile().delete());
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(sweeper));
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
    unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(sweeper));
  }

  private static void unlessShuttingDown(Runnable changeOfHooks) {
    try {
      changeOfHooks.run();
    } catch (IllegalStateException shuttingDown) {
      // The hooks are fixed by now, and a program may well save from one of its own.
    }
  }
}
