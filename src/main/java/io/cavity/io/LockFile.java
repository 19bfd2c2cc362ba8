package io.cavity.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A file that one holder at a time locks, and deletes when it has done. */
final class LockFile implements Closeable {
  /** Closing any channel on a file drops the whole process's lock on it. */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  /** Tries for the system's lock, and says whether it was free. */
  interface Locker {
    Locker SYSTEM = channel -> channel.tryLock() != null;

    boolean locks(FileChannel channel) throws IOException;
  }

  private final Path path;
  private final List<FileChannel> channels = new ArrayList<>();
  private @Nullable Litter held;

  private LockFile(Path path) {
    this.path = path;
  }

  /** Empty if another holds it. Where the file system has no locks, nobody else seems to. */
  static Optional<LockFile> take(Path path, Locker locker) throws IOException {
    if (!HELD_HERE.add(path)) {
      return Optional.empty();
    }
    LockFile lock = new LockFile(path);
    try {
      lock.held = lock.acquire(locker) ? new Litter(path) : null;
      return lock.held == null ? Optional.empty() : Optional.of(lock);
    } finally {
      if (lock.held == null) {
        lock.close();
      }
    }
  }

  /**
   * The last holder may delete the file between its opening and its locking here, and a third
   * command make a new one. So the name is opened again, until it leads to a file that this process
   * has locked already.
   */
  private boolean acquire(Locker locker) throws IOException {
    while (true) {
      FileChannel channel;
      try {
        channel = FileChannel.open(path, CREATE, WRITE, NOFOLLOW_LINKS);
      } catch (AccessDeniedException ofAnotherUser) {
        return false;
      }
      channels.add(channel);
      try {
        if (!locker.locks(channel)) {
          return false;
        }
      } catch (OverlappingFileLockException | IOException oursOrNoLocksHere) {
        return true;
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (held != null) {
        held.close();
      }
    } finally {
      for (FileChannel channel : channels) {
        channel.close();
      }
      HELD_HERE.remove(path);
    }
  }
}
