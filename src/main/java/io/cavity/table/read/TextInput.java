package io.cavity.table.read;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/**
 * Turns bytes into text: in the given character set, the Unicode that ICU finds, or Windows-1252.
 */
final class TextInput {
  /**
   * Stands for bytes that spell nothing, so that the parser can report them with their line. It is
   * a control character that no table may hold.
   */
  static final char UNDECODABLE = 6;

  private static final int STRETCH = 1 << 13;

  private TextInput() {}

  static Reader open(InputStream bytes, TableFile file) throws IOException {
    String usual = file.options.usual.charset();
    byte[] sample;
    try (InputStream ahead = ByteInput.again(file, bytes)) {
      sample = sample(ahead);
    }
    Optional<Charset> unicode =
        sample.length == 0 ? Optional.of(StandardCharsets.UTF_8) : unicodeOf(sample);
    Charset given =
        unicode.isEmpty() && file.options.charset == null && !usual.isEmpty()
            ? Charset.forName(usual)
            : file.options.charset;
    file.charset = given == null || given.name().startsWith("UTF") ? "" : given.name();
    if (given == null && unicode.isEmpty()) {
      file.warn(
          Notice.of(
              Code.ASSUMED_CHARSET,
              "%s is not UTF-8, and was read as Windows-1252. If its letters look wrong, give {encoding}.",
              file.source()));
    }
    // A given "UTF-16" leaves the order of bytes open.
    Charset charset =
        unicode
            .filter(found -> given == null || found.name().startsWith(given.name()))
            .orElseGet(() -> given == null ? Charset.forName("windows-1252") : given);
    return decoding(bytes, charset);
  }

  static Reader decoding(InputStream bytes, Charset charset) {
    return new InputStreamReader(
        bytes,
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE)));
  }

  /**
   * ICU's guesses at older character sets go wrong on tables, and it gives UTF-16 10% for any
   * bytes.
   */
  private static Optional<Charset> unicodeOf(byte[] sample) {
    return Arrays.stream(new CharsetDetector().setText(sample).detectAll())
        .filter(match -> match.getName().equals("UTF-8") || match.getConfidence() > 30)
        .map(CharsetMatch::getName)
        .filter(name -> name.startsWith("UTF"))
        .findFirst()
        .map(Charset::forName);
  }

  /** A stretch that ends in the first character that is not plain ASCII; nothing if all are. */
  private static byte[] sample(InputStream bytes) throws IOException {
    for (int at = 0; at < Limits.BYTES_BEFORE_AN_ACCENT; at += STRETCH) {
      byte[] stretch = ByteInput.peek(bytes, STRETCH + 4);
      String ascii = new String(stretch, StandardCharsets.US_ASCII);
      // U+FFFD stands for a byte outside ASCII. At the start, so may a zero, which UTF-16 has.
      int first = (at == 0 ? ascii.replace((char) 0, (char) 0xFFFD) : ascii).indexOf(0xFFFD);
      if (first >= 0 && first < STRETCH) {
        // ICU judges UTF-16 by 30 bytes, and overlooks a last byte of Windows-1252 unless padded.
        return Arrays.copyOf(stretch, Math.min(Math.max(30, first + 4), stretch.length + 2));
      } else if (stretch.length <= STRETCH) {
        break;
      }
      bytes.skipNBytes(STRETCH);
    }
    return new byte[0];
  }
}
