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
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.utils.InputStreamStatistics;

/** Opens a file, a pipe or standard input for one pass, and unpacks it if it is gzip. */
public final class ByteInput {
  private static final int BUFFER = 1 << 16;

  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private ByteInput() {}

  /** The stream supports {@link #peek}. Closing it leaves standard input open. */
  public static InputStream open(TableFile file) throws IOException {
    InputStream bytes = new BufferedInputStream(new Raw(file), BUFFER);
    try {
      boolean isPacked = Arrays.equals(peek(bytes, GZIP.length), GZIP);
      return isPacked ? new BufferedInputStream(new Unpacked(bytes, file), BUFFER) : bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  /**
   * The bytes of {@link #open} again, leaving those unread. Of a pipe, only the first are given.
   */
  static InputStream again(TableFile file, InputStream opened) throws IOException {
    return canReopen(file) ? open(file) : new ByteArrayInputStream(peek(opened, BUFFER));
  }

  /** On some systems, the names of a descriptor all share its position. */
  static boolean canReopen(TableFile file) {
    return !file.path.toString().matches("-|/dev/stdin|/dev/fd/.*")
        && Files.isRegularFile(file.path);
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

  /** Stays at its end once there, as a terminal does not. */
  private static final class Raw extends InputStream {
    private final InputStream in;
    private boolean ended;

    Raw(TableFile file) throws IOException {
      in = file.isStandardInput() ? System.in : openFile(file);
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = ended ? -1 : in.read(buffer, offset, length);
      ended = count < 0;
      return count;
    }

    @Override
    public void close() throws IOException {
      if (!in.equals(System.in)) {
        in.close();
      }
    }
  }

  private static final class Unpacked extends FilterInputStream {
    private final TableFile file;

    Unpacked(InputStream bytes, TableFile file) throws IOException {
      super(
          GzipCompressorInputStream.builder()
              .setInputStream(bytes)
              .setDecompressConcatenated(true)
              .get());
      this.file = file;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = in.read(buffer, offset, length);
      InputStreamStatistics bytes = (InputStreamStatistics) in;
      if (bytes.getUncompressedCount() > Limits.unpacked(bytes.getCompressedCount())) {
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
