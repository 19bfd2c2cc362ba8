package io.cavity.io;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Guards a file that is read, changed and written back. Make it before the file is read. A second
 * claim is refused at once, through a lock on a hidden file beside it; and a write is refused if
 * anything else has changed the file meanwhile.
 */
public final class Claim implements AutoCloseable {
  /** Closing a second channel on a file would drop the whole process's lock on it. */
  private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private record Version(@Nullable Object key, long size, FileTime changed) {
    static Optional<Version> of(Path file) throws IOException {
      if (!Files.isRegularFile(file)) {
        return Optional.empty();
      }
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(new Version(now.fileKey(), now.size(), now.lastModifiedTime()));
    }
  }

  private record Lock(FileChannel channel, Litter file) {}

  private final Path file;
  private final Optional<Lock> lock;
  private Optional<Version> seen;

  private Claim(Path file, Optional<Lock> lock) throws IOException {
    this.file = file;
    this.lock = lock;
    this.seen = Version.of(file);
  }

  /** A pipe or a device holds nothing to lose, and is not locked. */
  public static Claim of(Path file) throws IOException {
    WholeFile.requireWritable(file);
    return new Claim(file, WholeFile.isStream(file) ? Optional.empty() : Optional.of(lock(file)));
  }

  private static Lock lock(Path file) throws IOException {
    Path real = Files.exists(file) ? file.toRealPath() : WholeFile.inRealFolder(file);
    Path beside =
        real.resolveSibling(
            ".cavity-"
                + Integer.toHexString(String.valueOf(real.getFileName()).hashCode())
                + ".lock");
    if (HELD_HERE.add(beside)) {
      try {
        FileChannel channel =
            FileChannel.open(beside, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        Optional<Version> opened = Version.of(beside);
        // Its last holder deletes the file, and may have done so since it was opened here.
        if (channel.tryLock() != null && opened.isPresent() && opened.equals(Version.of(beside))) {
          return new Lock(channel, new Litter(beside));
        }
        channel.close();
      } catch (IOException e) {
        HELD_HERE.remove(beside);
        throw e;
      }
      HELD_HERE.remove(beside);
    }
    throw new InputException(
        Code.CHANGED_FILE,
        "Another command is changing %s. Nothing was done; try again when it has ended.",
        Place.in(file));
  }

  public Path file() {
    return file;
  }

  /** As {@link WholeFile#write} does. */
  public void write(WholeFile.Content content) throws IOException {
    WholeFile.write(
        file,
        out -> {
          content.writeTo(out);
          requireUnchanged();
        });
    seen = Version.of(file);
  }

  public void writeBytes(byte[] bytes) throws IOException {
    requireUnchanged();
    WholeFile.writeBytes(file, bytes);
    seen = Version.of(file);
  }

  /** Leaves a link, a pipe or a device where it is. */
  public void delete() throws IOException {
    requireUnchanged();
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      Files.delete(file);
      seen = Optional.empty();
    }
  }

  private void requireUnchanged() throws IOException {
    if (lock.isPresent() && !Version.of(file).equals(seen)) {
      throw new InputException(
          Code.CHANGED_FILE,
          "Something else has changed %s, so it is left as it is, without the latest change here. Start again to go on from that file.",
          Place.in(file));
    }
  }

  @Override
  public void close() throws IOException {
    if (lock.isPresent()) {
      lock.get().file.close();
      lock.get().channel.close();
      HELD_HERE.remove(lock.get().file.path());
    }
  }
}
