package io.cavity.io.parquet;

import io.airlift.compress.gzip.JdkGzipCodec;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.SnappyError;

/** The library's codecs, and the three that it would look for in an installation of Hadoop. */
@SuppressWarnings("deprecation") // the superclass gives no other type of decompressor
final class MoreCodecs extends CodecFactory {
  private long bytesLeft;

  /** The pages may unpack to so many bytes in all. */
  MoreCodecs(long limit) {
    super(new PlainParquetConfiguration(), 0);
    bytesLeft = limit;
  }

  private BytesInput unpack(CompressionCodecName codec, BytesInput page, int size)
      throws IOException {
    return switch (codec) {
      case GZIP -> whole(new GZIPInputStream(stream(page)), size);
      case BROTLI -> whole(new BrotliInputStream(stream(page)), size);
      // Writers disagree on this name. Hadoop's frame starts with a length, and a bare block with
      // a count of literals in its first four bits, which cannot be 0.
      case LZ4 ->
          (page.toInputStream().read() >> 4) == 0
              ? whole(new Lz4HadoopStreams(size).createInputStream(stream(page)), size)
              : unpack(CompressionCodecName.LZ4_RAW, page, size);
      default -> builtIn(codec, page, size);
    };
  }

  private BytesInput builtIn(CompressionCodecName codec, BytesInput page, int size)
      throws IOException {
    try {
      return BytesInput.copy(super.getDecompressor(codec).decompress(page, size));
    } catch (SnappyError | UnsatisfiedLinkError | ExceptionInInitializerError e) {
      throw new InputException(
          Notice.of(
              Code.MISSING_LIBRARY,
              "Parquet's %s needs native code, which cannot be run from the temporary folder %s. Name another with java -Djava.io.tmpdir.",
              codec,
              System.getProperty("java.io.tmpdir")),
          e);
    }
  }

  /** Cavity writes gzip, which needs no native code. */
  @Override
  protected CompressionCodec getCodec(CompressionCodecName codec) {
    return codec == CompressionCodecName.GZIP ? new JdkGzipCodec() : super.getCodec(codec);
  }

  /** The library's own stream throws at its end, where any other gives -1. */
  private static InputStream stream(BytesInput page) throws IOException {
    return new ByteArrayInputStream(page.toInputStream().readAllBytes());
  }

  private static BytesInput whole(InputStream unpacking, int size) throws IOException {
    try (unpacking) {
      byte[] page = unpacking.readNBytes(size);
      if (page.length < size || unpacking.read() >= 0) {
        throw new IOException("a page is not of its stated size");
      }
      return BytesInput.from(page);
    }
  }

  @Override
  public BytesDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        bytesLeft -= size;
        if (bytesLeft < 0) {
          throw new IOException("its pages are larger than its footer says");
        }
        return size == 0 ? BytesInput.empty() : unpack(codec, page, size);
      }

      @Override
      public void decompress(ByteBuffer page, int packedSize, ByteBuffer output, int size) {
        throw new UnsupportedOperationException("pages are read into the heap");
      }

      @Override
      public void release() {}
    };
  }
}
