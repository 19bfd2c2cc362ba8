package io.cavity.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes a file whole or not at all: the content goes to a draft beside it, which takes its place
 * only once it is on the disk.
 */
public final class WholeFile {
  private WholeFile() {}

  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Fails now, before long work, if {@link #write} would find nowhere to write. */
  public static void requireWritable(Path file) {
    Path folder = folderOf(file);
    if (Files.isDirectory(file)) {
      throw new InputException(
          Code.UNWRITABLE_FILE, "Cannot write %s: it is a folder. Name a file.", Place.in(file));
    }
    if (!Files.isDirectory(folder)) {
      throw new InputException(
          Code.UNWRITABLE_FILE, "Cannot write %s: there is no folder %s.", Place.in(file), folder);
    }
    if (Files.exists(file) ? !Files.isWritable(file) : !Files.isWritable(folder)) {
      throw new InputException(
          Code.UNWRITABLE_FILE, "Cannot write %s: permission is denied.", Place.in(file));
    }
  }

  /** Writes text as UTF-8. */
  public static void write(Path file, Content content) {
    deliver(
        file,
        bytes -> {
          Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 1 << 16);
          content.writeTo(out);
          out.flush();
        });
  }

  public static void writeBytes(Path file, byte[] bytes) {
    deliver(file, out -> out.write(bytes));
  }

  private static void deliver(Path file, Bytes content) {
    requireWritable(file);
    try {
      if (!Files.exists(file)) {
        replace(file, content);
      } else if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else { // a pipe or a device, which must not be replaced
        try (OutputStream out = Files.newOutputStream(file)) {
          content.writeTo(out);
        }
      }
    } catch (IOException e) {
      throw failure(file, e);
    } catch (UncheckedIOException e) {
      throw failure(file, Objects.requireNonNull(e.getCause()));
    }
  }

  private static void replace(Path file, Bytes content) throws IOException {
    String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = folderOf(file).resolve(".cavity-" + suffix + ".part");
    Thread discard = new Thread(() -> draft.toFile().delete());
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(discard));
    try {
      try (FileOutputStream bytes = new FileOutputStream(draft.toFile())) {
        if (Files.exists(file)
            && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        content.writeTo(bytes);
        bytes.getFD().sync();
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
      unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(discard));
    }
  }

  private static void unlessShuttingDown(Runnable changeOfHooks) {
    try {
      changeOfHooks.run();
    } catch (IllegalStateException shuttingDown) {
      // The hooks are fixed by now, and a program may well save from one of its own.
    }
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
  }

  private static FileFailure failure(Path file, IOException cause) {
    String template = "Cannot write %s: %s. It is left as it was.";
    return new FileFailure(
        Notice.of(Code.UNWRITABLE_FILE, template, Place.in(file), cause.getMessage()), cause);
  }
}
