package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What one command printed, and its exit status. */
record Run(int status, String out, String err) {
  /**
   * Runs in this process. The words are split at spaces, and each %s takes the next value whole.
   */
  static Run cavity(String words, Object... values) {
    return typing("", words, values);
  }

  /** The same, with this on standard input. */
  static Run typing(String input, String words, Object... values) {
    String[] args = words.isEmpty() ? new String[0] : words.split(" ");
    for (int i = 0, next = 0; i < args.length; i++) {
      args[i] = args[i].equals("%s") ? values[next++].toString() : args[i];
    }
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(new Console(new StringReader(input), out, new PrintWriter(err), false), args);
    return new Run(status, out.toString(), err.toString());
  }

  Run succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  Json json() {
    return succeeded().printedJson();
  }

  /** Whatever the status. */
  Json printedJson() {
    return JsonText.read(new ByteArrayInputStream(out.getBytes(UTF_8)));
  }

  void assertFailed(int expected, String... words) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(out).isEmpty();
    assertThat(err).startsWith("error: ").contains(words).doesNotContain("Exception");
    assertThat(err.lines()).hasSizeLessThanOrEqualTo(2);
  }

  /** With this typed in. A word after @ is a file in the folder. */
  static Run among(Path folder, String typed, String words) {
    Object[] files =
        Stream.of(words.split(" "))
            .filter(word -> word.startsWith("@"))
            .map(word -> folder.resolve(word.substring(1)))
            .toArray();
    return typing(typed, words.replaceAll("@\\S+", "%s"), files);
  }
}
