package io.cavity.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a file whole or not at all, through a {@link Draft}. */
public final class WholeFile {
  private static final Pattern DESCRIPTOR = Pattern.compile("/(?:dev|proc/.+)/fd/(\\d+)");

  private static final String UNCHANGED = "It is left as it was";

  private WholeFile() {}

  /** What goes into a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** The same as bytes. */
  @FunctionalInterface
  public interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Fails now, before long work, if {@link #write} would find nowhere to write. */
  public static void requireWritable(Path file) {
    Path folder = folderOf(file);
    if (Files.isDirectory(file)) {
      throw refusal(file, "it is a folder. Name a file");
    }
    if (!Files.isDirectory(folder)) {
      throw refusal(file, "there is no folder " + folder);
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw refusal(file, "permission is denied");
    }
    try {
      if (!isStream(file)) {
        Path home = Files.exists(file) ? folderOf(file.toRealPath()) : folder;
        if (!Files.isWritable(home)) {
          throw refusal(file, "it is replaced whole, and its folder " + home + " is read-only");
        }
      }
    } catch (IOException e) {
      throw FileFailure.ofWriting(file, e, UNCHANGED);
    }
  }

  /** Writes text as UTF-8. */
  public static void write(Path file, Content content) {
    writeBytes(file, utf8(content));
  }

  public static Bytes utf8(Content content) {
    return bytes -> {
      Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), 1 << 16);
      content.writeTo(out);
      out.flush();
    };
  }

  public static void writeBytes(Path file, byte[] bytes) {
    writeBytes(file, out -> out.write(bytes));
  }

  public static void writeBytes(Path file, Bytes content) {
    requireWritable(file);
    try {
      if (isStream(file)) {
        append(file, content);
      } else {
        Draft.replace(Files.exists(file) ? file.toRealPath() : file, content::writeTo);
      }
    } catch (IOException e) {
      throw FileFailure.ofWriting(file, e, UNCHANGED);
    } catch (FileFailure worded) {
      throw worded;
    } catch (UncheckedIOException e) {
      throw FileFailure.ofWriting(file, Objects.requireNonNull(e.getCause()), UNCHANGED);
    }
  }

  /** Whether it is a pipe, a device or an open descriptor, which is written to and not replaced. */
  public static boolean isStream(Path file) throws IOException {
    return Files.exists(file) && (!Files.isRegularFile(file) || descriptor(file).isPresent());
  }

  /** The number of the descriptor that a name such as /dev/stdout leads to. */
  private static Optional<String> descriptor(Path file) throws IOException {
    Path real = inRealFolder(file);
    Matcher number = DESCRIPTOR.matcher(real.toString());
    if (number.matches()) {
      return Optional.of(number.group(1));
    }
    return Files.isSymbolicLink(real)
        ? descriptor(real.resolveSibling(Files.readSymbolicLink(real)))
        : Optional.empty();
  }

  /** What the shell has opened goes on from where it stands, as after {@code >>}. */
  private static void append(Path file, Bytes content) throws IOException {
    if (descriptor(file).equals(Optional.of("1"))) {
      content.writeTo(new FileOutputStream(FileDescriptor.out));
      return;
    }
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
      content.writeTo(out);
    }
  }

  /** The same name, in its folder without links. */
  public static Path inRealFolder(Path file) throws IOException {
    return folderOf(file).toRealPath().resolve(String.valueOf(file.getFileName()));
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
  }

  private static InputException refusal(Path file, String why) {
    return new InputException(Code.UNWRITABLE_FILE, "Cannot write %s: %s.", Place.in(file), why);
  }
}
