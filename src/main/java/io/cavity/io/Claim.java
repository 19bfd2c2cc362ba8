package io.cavity.io;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Guards a file that is read, changed and written back. Make it before the file is read. A second
 * claim is refused at once, through a lock on a hidden file beside it; and a write is refused if
 * anything else has changed the file meanwhile, which also holds where there are no locks.
 */
public final class Claim implements AutoCloseable {
  private record Version(@Nullable Object key, long size, FileTime changed) {
    static Optional<Version> of(Path file) throws IOException {
      if (!Files.isRegularFile(file)) {
        return Optional.empty();
      }
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(new Version(now.fileKey(), now.size(), now.lastModifiedTime()));
    }
  }

  private final Path file;
  private final Optional<LockFile> lock;
  private Optional<Version> seen;

  private Claim(Path file, Optional<LockFile> lock) throws IOException {
    this.file = file;
    this.lock = lock;
    this.seen = Version.of(file);
  }

  /** A pipe or a device holds nothing to lose, and is not locked. */
  public static Claim of(Path file) throws IOException {
    return of(file, LockFile.Locker.SYSTEM);
  }

  static Claim of(Path file, LockFile.Locker locker) throws IOException {
    WholeFile.requireWritable(file);
    if (WholeFile.isStream(file)) {
      return new Claim(file, Optional.empty());
    }
    Path real = Files.exists(file) ? file.toRealPath() : WholeFile.inRealFolder(file);
    String name = Integer.toHexString(String.valueOf(real.getFileName()).hashCode());
    Path beside = real.resolveSibling(".cavity-" + name + ".lock");
    Optional<LockFile> lock = LockFile.take(beside, locker);
    if (lock.isEmpty()) {
      throw new InputException(
          Code.CHANGED_FILE,
          "Another command is changing %s, and holds %s. Nothing was done; try again when it has ended.",
          Place.in(file),
          beside.getFileName());
    }
    return new Claim(file, lock);
  }

  public Path file() {
    return file;
  }

  /** As {@link WholeFile#write} does. */
  public void write(WholeFile.Content content) throws IOException {
    writeBytes(WholeFile.utf8(content));
  }

  public void writeBytes(byte[] bytes) throws IOException {
    writeBytes(out -> out.write(bytes));
  }

  private void writeBytes(WholeFile.Bytes content) throws IOException {
    WholeFile.writeBytes(
        file,
        out -> {
          content.writeTo(out);
          requireUnchanged();
        });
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
      lock.get().close();
    }
  }
}
