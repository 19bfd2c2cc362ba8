package io.cavity.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden file that takes another's place once it is on the disk. It gets the owner, group and
 * mode of the file that it replaces, and at no moment has more than the current {@link Audience}.
 */
final class Draft {
  private Draft() {}

  interface Filling {
    void writeTo(OutputStream out) throws IOException;
  }

  static void replace(Path file, Filling content) throws IOException {
    try (Litter draft = beside(file)) {
      if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        fill(FileChannel.open(draft.path(), CREATE_NEW, WRITE), content);
      } else if (!fillLike(file, draft.path(), content)) {
        pour(draft.path(), file);
        return;
      }
      Files.move(draft.path(), file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Returns whether the draft should take the file's place, rather than be poured into it. */
  private static boolean fillLike(Path file, Path draft, Filling content) throws IOException {
    Audience audience = Audience.current();
    boolean isNew = !Files.exists(file);
    PosixFileAttributes usual = ofNewFile(file);
    PosixFileAttributes old = isNew ? usual : attributes(file);
    GroupPrincipal group =
        isNew && audience.group().isPresent()
            ? file.getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByGroupName(audience.group().get())
            : old.group();
    Set<PosixFilePermission> mode = audience.narrow(old.permissions(), group.getName());
    FileAttribute<?> atFirst =
        PosixFilePermissions.asFileAttribute(
            Audience.of(mode, group.getName()).narrow(mode, usual.group().getName()));
    fill(FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), atFirst), content);

    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    unlessRefused(() -> view.setGroup(group));
    if (attributes(draft).group().equals(group)) {
      unlessRefused(() -> view.setPermissions(mode));
    }
    unlessRefused(() -> view.setOwner(old.owner()));
    PosixFileAttributes got = attributes(draft);
    boolean hasOwner = got.owner().equals(old.owner());
    if (isNew || (hasOwner && got.group().equals(group) && got.permissions().equals(mode))) {
      return true;
    }
    boolean mustClose = !mode.equals(old.permissions());
    if (mustClose && !hasOwner) {
      throw new IOException("it is another user's, and more readable than the inputs");
    }
    return mustClose;
  }

  /** Only root gives a file away, and some file systems refuse every such change. */
  private static void unlessRefused(Audience.Writing<IOException> change) throws IOException {
    try {
      change.run();
    } catch (FileSystemException refused) {
      // The caller looks at what the draft has got.
    }
  }

  /**
   * The one way to keep an owner, a group or a mode that cannot be given. It takes more than one
   * step, so the draft outlives any failure.
   */
  private static void pour(Path draft, Path file) throws IOException {
    Path whole = Files.move(draft, draft.resolveSibling(draft.getFileName() + ".whole"));
    try {
      fill(FileChannel.open(file, WRITE, TRUNCATE_EXISTING), out -> Files.copy(whole, out));
    } catch (IOException e) {
      throw FileFailure.ofWriting(file, e, "Its new content is whole in " + whole);
    }
    Files.delete(whole);
  }

  private static void fill(FileChannel file, Filling content) throws IOException {
    try (file) {
      content.writeTo(Channels.newOutputStream(file));
      file.force(true);
    }
  }

  /** What the umask and the folder give. */
  private static PosixFileAttributes ofNewFile(Path file) throws IOException {
    try (Litter empty = beside(file)) {
      return attributes(Files.createFile(empty.path()));
    }
  }

  private static PosixFileAttributes attributes(Path file) throws IOException {
    return Files.readAttributes(file, PosixFileAttributes.class);
  }

  private static Litter beside(Path file) {
    String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return new Litter(file.resolveSibling(".cavity-" + suffix + ".part"));
  }
}
