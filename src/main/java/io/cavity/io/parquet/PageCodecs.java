package io.cavity.io.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Packs and unpacks pages. The library's own codecs need Hadoop. */
final class PageCodecs implements CompressionCodecFactory {
  static final Set<CompressionCodecName> KNOWN =
      EnumSet.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.GZIP,
          CompressionCodecName.ZSTD,
          CompressionCodecName.LZ4_RAW);

  /** How far back snappy may refer. */
  private static final int WINDOW = 1 << 16;

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput packed, int size) throws IOException {
        try (InputStream in = unpacking(codec, packed.toInputStream())) {
          byte[] page = in.readNBytes(size);
          if (page.length < size || in.read() >= 0) {
            throw new IOException("a page is not of its stated size");
          }
          return BytesInput.from(page);
        }
      }

      @Override
      public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size)
          throws IOException {
        output.put(
            decompress(BytesInput.from(input.slice(input.position(), packedSize)), size)
                .toInputStream()
                .readAllBytes());
      }

      @Override
      public void release() {}
    };
  }

  private static InputStream unpacking(CompressionCodecName codec, InputStream packed)
      throws IOException {
    return switch (codec) {
      case SNAPPY -> new SnappyCompressorInputStream(packed, WINDOW);
      case GZIP -> new GZIPInputStream(packed);
      case ZSTD -> new ZstdCompressorInputStream(packed);
      case LZ4_RAW -> new BlockLZ4CompressorInputStream(packed);
      default -> packed;
    };
  }

  /** Always gzip, which every reader has. */
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
          page.writeAllTo(out);
        }
        return BytesInput.from(packed.toByteArray());
      }

      @Override
      public CompressionCodecName getCodecName() {
        return CompressionCodecName.GZIP;
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public void release() {}
}
