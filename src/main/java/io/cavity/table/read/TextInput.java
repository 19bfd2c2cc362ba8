package io.cavity.table.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns bytes into text: as the user or a byte-order mark says, or else as UTF-8 or Windows-1252.
 * Detectors of character sets are not used, since they go wrong on tables with few letters.
 */
final class TextInput {
  /**
   * Stands for bytes that spell nothing, so that the parser can report them with their line. It is
   * a control character that no table may hold.
   */
  static final char UNDECODABLE = 6;

  static final String MARK = "\uFEFF";

  private static final int STRETCH = 1 << 13;

  private TextInput() {}

  static Reader open(InputStream bytes, TableFile file) throws IOException {
    Optional<Charset> marked = marked(new String(ByteInput.peek(bytes, 4), ISO_8859_1));
    Charset given = file.options.charset;
    if (given == null && marked.isEmpty() && !startsAsUtf8(bytes, file)) {
      String usual = file.options.usual.charset();
      if (usual.isEmpty()) {
        file.warn(
            Notice.of(
                Code.ASSUMED_CHARSET,
                "%s is not UTF-8, and was read as Windows-1252. If its letters look wrong, give {encoding}.",
                file.source()));
        return decoding(bytes, Charset.forName("windows-1252"));
      }
      given = Charset.forName(usual);
    }
    String name = given == null ? "UTF" : given.name();
    file.charset = name.startsWith("UTF") ? "" : name;
    // A given "UTF-16" leaves the order of bytes to the mark.
    return decoding(
        bytes,
        marked
            .filter(found -> found.name().startsWith(name))
            .orElse(given == null ? UTF_8 : given));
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

  private static Optional<Charset> marked(String start) {
    return Stream.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE")
        .map(Charset::forName)
        .filter(charset -> start.startsWith(new String(MARK.getBytes(charset), ISO_8859_1)))
        .findFirst();
  }

  /** Whether the first character outside ASCII, if there is one, is spelt as UTF-8 spells it. */
  private static boolean startsAsUtf8(InputStream bytes, TableFile file) throws IOException {
    InputStream ahead = ByteInput.again(file, bytes);
    for (int seen = 0; seen < Limits.BYTES_BEFORE_AN_ACCENT; seen += STRETCH) {
      byte[] stretch = ByteInput.peek(ahead, STRETCH);
      int first = new String(stretch, US_ASCII).indexOf(0xFFFD); // stands for any other byte
      if (first >= 0) {
        ahead.skipNBytes(first);
        return decoding(ahead, UTF_8).read() != UNDECODABLE;
      } else if (stretch.length < STRETCH) {
        break;
      }
      ahead.skipNBytes(STRETCH);
    }
    return true;
  }
}
