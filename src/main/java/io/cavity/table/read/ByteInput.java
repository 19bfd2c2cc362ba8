package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Limits;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Opens a file, a pipe or standard input for one pass, and unpacks it if it is gzip. */
final class ByteInput {
  private static final int BUFFER = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private ByteInput() {}

  /** The stream supports {@link #peek}, and is closed with the file. */
  static InputStream open(TableFile file) throws IOException {
    Counted raw = new Counted(file.isStandardInput() ? System.in : file.hold(openFile(file)));
    InputStream bytes = new BufferedInputStream(raw, BUFFER);
    return Arrays.equals(peek(bytes, GZIP.length), GZIP)
        ? new BufferedInputStream(file.hold(new Unpacked(bytes, raw, file)), BUFFER)
        : bytes;
  }

  /**
   * The bytes of {@link #open} again, leaving those unread. Of a pipe, only the first are given.
   */
  static InputStream again(TableFile file, InputStream opened) throws IOException {
    return file.isRegular() ? open(file) : new ByteArrayInputStream(peek(opened, BUFFER));
  }

  static byte[] peek(InputStream bytes, int count) throws IOException {
    bytes.mark(count);
    byte[] head = bytes.readNBytes(count);
    bytes.reset();
    return head;
  }

  /** A folder has no bytes of its own. */
  private static InputStream openFile(TableFile file) throws IOException {
    if (Files.isDirectory(file.path)) {
      return InputStream.nullInputStream();
    }
    if (Files.notExists(file.path)) {
      throw file.faultAt("", Code.NO_SUCH_FILE, "there is no such file.");
    }
    if (!Files.isReadable(file.path)) {
      throw file.fault(Code.UNREADABLE_FILE, "cannot be read: permission denied.");
    }
    return Files.newInputStream(file.path);
  }

  private static final class Counted extends FilterInputStream {
    private long count;
    private boolean ended;

    Counted(InputStream in) {
      super(in);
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

    /** What it reads from may be standard input. */
    @Override
    public void close() {}
  }

  private static final class Unpacked extends GZIPInputStream {
    private final Counted packed;
    private final TableFile file;
    private long count;

    Unpacked(InputStream bytes, Counted packed, TableFile file) throws IOException {
      super(bytes, BUFFER);
      this.packed = packed;
      this.file = file;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = super.read(buffer, offset, length);
      count += Math.max(read, 0);
      if (count > Limits.unpacked(packed.count)) {
        throw file.fault(
            Code.PAST_LIMIT,
            "unpacks to more than the limit of %s times its size, or %s GB. If it is a real table, unpack it first.",
            Limits.COMPRESSION_RATIO,
            Limits.DECOMPRESSED_BYTES >> 30);
      }
      return read;
    }
  }
}
