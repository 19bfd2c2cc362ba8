package io.cavity.table;

import io.cavity.InputException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens a file, a pipe or standard input for one pass, and unpacks it if it is gzip. */
final class ByteInput {
  private static final int BUFFER = 1 << 16;

  private ByteInput() {}

  static String nameOf(Path file) {
    return isStandardInput(file) ? "standard input" : file.toString();
  }

  /** The stream supports {@link #peek}. Closing it leaves standard input open. */
  static InputStream open(Path file) throws IOException {
    Counted raw =
        new Counted(isStandardInput(file) ? System.in : openFile(file), !isStandardInput(file));
    try {
      InputStream bytes = new BufferedInputStream(raw, BUFFER);
      byte[] magic = peek(bytes, 2);
      if (magic.length == 2 && magic[0] == 0x1f && magic[1] == (byte) 0x8b) {
        return new BufferedInputStream(new Unpacked(bytes, raw, nameOf(file)), BUFFER);
      }
      return bytes;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  static byte[] peek(InputStream bytes, int count) throws IOException {
    bytes.mark(count);
    byte[] head = bytes.readNBytes(count);
    bytes.reset();
    return head;
  }

  static InputException unreadable(String source, IOException cause) {
    String reason = cause.getMessage() == null ? "it ends too early" : cause.getMessage();
    return new InputException(source + " cannot be read: " + reason + ".", cause);
  }

  private static boolean isStandardInput(Path file) {
    return file.toString().equals("-");
  }

  private static InputStream openFile(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + " is a folder. Name a table file inside it.");
    }
    if (Files.notExists(file)) {
      throw new InputException(file + ": there is no such file.");
    }
    if (!Files.isReadable(file)) {
      throw new InputException(file + " cannot be read: permission denied.");
    }
    return Files.newInputStream(file);
  }

  private static final class Counted extends FilterInputStream {
    private final boolean owned;
    private long count;
    private boolean ended;

    Counted(InputStream in, boolean owned) {
      super(in);
      this.owned = owned;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = ended ? -1 : in.read(buffer, offset, length);
      ended = read < 0;
      count += Math.max(read, 0);
      return read;
    }

    /**
     * A pipe cannot tell, and on 0 gzip would stop in silence after the first of several members.
     */
    @Override
    public int available() {
      return ended ? 0 : 1;
    }

    @Override
    public void close() throws IOException {
      if (owned) {
        in.close();
      }
    }
  }

  private static final class Unpacked extends GZIPInputStream {
    private final Counted packed;
    private final String source;
    private long count;

    Unpacked(InputStream bytes, Counted packed, String source) throws IOException {
      super(bytes, BUFFER);
      this.packed = packed;
      this.source = source;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = super.read(buffer, offset, length);
      count += Math.max(read, 0);
      if (count > Limits.unpacked(packed.count)) {
        throw new InputException(
            source
                + " unpacks to more than the limit of "
                + Limits.COMPRESSION_RATIO
                + " times its size, or "
                + (Limits.DECOMPRESSED_BYTES >> 30)
                + " GB. If it is a real table, unpack it first.");
      }
      return read;
    }
  }
}
