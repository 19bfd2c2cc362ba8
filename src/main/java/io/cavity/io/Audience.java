package io.cavity.io;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Who, beside its owner, may read a file, and so whatever is made from it.
 *
 * @param group the one group that may, where not everyone does
 */
public record Audience(boolean isEveryone, Optional<String> group) {
  public static final Audience EVERYONE = new Audience(true, Optional.empty());
  private static final Audience OWNER = new Audience(false, Optional.empty());

  private static final ThreadLocal<Audience> CURRENT = ThreadLocal.withInitial(() -> EVERYONE);

  /** Work that writes files. */
  @FunctionalInterface
  public interface Writing<E extends Exception> {
    void run() throws E;
  }

  /** Of a file of this group. */
  public static Audience of(boolean groupReads, boolean othersRead, String group) {
    if (!groupReads) {
      return OWNER;
    }
    return othersRead ? EVERYONE : new Audience(false, Optional.of(group));
  }

  static Audience of(Set<PosixFilePermission> mode, String group) {
    return of(mode.contains(GROUP_READ), mode.contains(OTHERS_READ), group);
  }

  /** Only a file or a folder sets a limit, and not a pipe. */
  public static Audience of(Path file) {
    try {
      PosixFileAttributes found = Files.readAttributes(file, PosixFileAttributes.class);
      return found.isOther() ? EVERYONE : of(found.permissions(), found.group().getName());
    } catch (IOException | UnsupportedOperationException absentOrNotPosix) {
      return EVERYONE;
    }
  }

  /** Of a table's source, which may be a file's path. */
  public static Audience ofSource(String source) {
    try {
      return source.isEmpty() ? EVERYONE : of(Path.of(source));
    } catch (InvalidPathException noPath) {
      return EVERYONE;
    }
  }

  /** The limit on what this thread writes now. */
  public static Audience current() {
    return CURRENT.get();
  }

  /** Those who are in both. */
  public Audience and(Audience other) {
    if (isEveryone || other.isEveryone) {
      return isEveryone ? other : this;
    }
    return equals(other) ? this : OWNER;
  }

  /** As a umask does, this limits every {@link WholeFile} that the work writes. */
  public <E extends Exception> void limit(Writing<E> work) throws E {
    Audience outer = current();
    CURRENT.set(and(outer));
    try {
      work.run();
    } finally {
      CURRENT.set(outer);
    }
  }

  /** What is left of a mode, for a file of this group. */
  Set<PosixFilePermission> narrow(Set<PosixFilePermission> mode, String filesGroup) {
    Set<PosixFilePermission> left = new HashSet<>(mode);
    if (!isEveryone) {
      boolean isTheGroup = group.equals(Optional.of(filesGroup));
      left.retainAll(PosixFilePermissions.fromString(isTheGroup ? "rwxrwx---" : "rwx------"));
    }
    return left;
  }
}
