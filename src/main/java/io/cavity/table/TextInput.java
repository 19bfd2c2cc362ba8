package io.cavity.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a stream in one pass. Without a byte-order mark or a given charset it is read as UTF-8,
 * unless its first bytes outside ASCII are not UTF-8: then it is Windows-1252.
 */
final class TextInput extends Reader {
  /** Stands for bytes that spell nothing, so that the parser can report them with their line. */
  static final char UNDECODABLE = 0xFFFF;

  private final InputStream in;
  private final String source;
  private final Consumer<String> warnings;
  private final ByteBuffer bytes = ByteBuffer.allocate(1 << 16).flip();
  private final CharBuffer chars = CharBuffer.allocate(1 << 16).flip();
  private CharsetDecoder decoder;
  private boolean undecided;
  private boolean ended;

  TextInput(InputStream in, @Nullable Charset given, String source, Consumer<String> warnings)
      throws IOException {
    this.in = in;
    this.source = source;
    this.warnings = warnings;
    String head = new String(ByteInput.peek(in, 512), StandardCharsets.ISO_8859_1);

    Charset shown = shownBy(head);
    boolean sameFamily = given != null && shown != null && shown.name().startsWith(given.name());
    Charset charset = given == null || sameFamily ? shown : given;
    undecided = charset == null;
    decoder = (charset == null ? StandardCharsets.UTF_8 : charset).newDecoder();
    if (fill() && chars.get(0) == 0xFEFF) {
      chars.position(1);
    }
  }

  private static @Nullable Charset shownBy(String head) {
    if (head.startsWith("\357\273\277")) {
      return StandardCharsets.UTF_8;
    }
    if (head.startsWith("\377\376\0\0") || head.startsWith("\0\0\376\377")) {
      return Charset.forName("UTF-32");
    }
    // Digits and separators are ASCII, so in UTF-16 most of the high bytes are zero.
    int[] zeros = new int[2];
    for (int i = 0; i < head.length(); i++) {
      zeros[i % 2] += head.charAt(i) == 0 ? 1 : 0;
    }
    if (head.startsWith("\377\376") || zeros[1] - zeros[0] > head.length() / 4) {
      return StandardCharsets.UTF_16LE;
    }
    if (head.startsWith("\376\377") || zeros[0] - zeros[1] > head.length() / 4) {
      return StandardCharsets.UTF_16BE;
    }
    return null;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    if (!chars.hasRemaining() && !fill()) {
      return -1;
    }
    int count = Math.min(length, chars.remaining());
    chars.get(buffer, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    chars.clear();
    while (chars.position() == 0 && (bytes.hasRemaining() || !ended)) {
      int before = bytes.position();
      CoderResult result = decoder.decode(bytes, chars, ended);
      undecided &= bytes.position() - before == chars.position();
      if (chars.position() > 0) {
        break;
      }
      if (!result.isError()) {
        readBytes();
      } else if (undecided) {
        undecided = false;
        decoder = Charset.forName("windows-1252").newDecoder();
        warnings.accept(
            source
                + " is not UTF-8, and was read as Windows-1252. If its letters look wrong, give --encoding.");
      } else {
        bytes.position(bytes.position() + result.length());
        chars.put(UNDECODABLE);
      }
    }
    return chars.flip().hasRemaining();
  }

  private void readBytes() throws IOException {
    bytes.compact();
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = count < 0;
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
