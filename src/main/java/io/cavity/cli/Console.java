package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.io.FileFailure;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.NoticeJson;
import io.cavity.report.TextTable;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Results go to standard output; progress, warnings and errors to standard error. */
public final class Console implements Progress {
  // The bits of a POSIX mode that give a file's type, and two of those types.
  private static final int TYPE = 0xF000;
  private static final List<Integer> PIPE_OR_SOCKET = List.of(0x1000, 0xC000);

  private final BufferedReader in;
  private final StandardOutput outlet;
  private final Writer out;
  private final PrintWriter err;
  private final boolean terminal;
  private final DelayedBar bar;
  private final Map<String, Notice> told = new LinkedHashMap<>();

  public Console(Writer out, PrintWriter err, boolean terminal) {
    this(new InputStreamReader(System.in, UTF_8), out, err, terminal);
  }

  Console(Reader in, Writer out, PrintWriter err, boolean terminal) {
    this.in = new BufferedReader(in);
    this.outlet = new StandardOutput(out);
    this.out = new BufferedWriter(outlet, 1 << 16);
    this.err = err;
    this.terminal = terminal;
    this.bar = new DelayedBar(err, DelayedBar.PATIENCE);
  }

  /** Buffered. What a run that fails has not flushed is dropped. */
  Writer out() {
    bar.clear();
    return out;
  }

  PrintWriter err() {
    bar.clear();
    return err;
  }

  /** At once, so that a later failure does not lose it. */
  public void print(String result) throws IOException {
    out().write(result);
    out.flush();
  }

  /** The next line typed; empty at the end of the input. */
  Optional<String> ask(String prompt) throws IOException {
    print(prompt);
    String line = in.readLine();
    if (line == null) {
      out.write("\n");
    }
    return Optional.ofNullable(line);
  }

  /** Without the warnings that a fit gives about its table before the work begins. */
  Progress progress() {
    return terminal ? bar : Progress.NONE;
  }

  @Override
  public void update(String task, double fraction) {
    progress().update(task, fraction);
  }

  @Override
  public void status(String text) {
    progress().status(text);
  }

  /** Whether standard output has had a control character, which was spelt out. */
  boolean hasSpeltControls() {
    return outlet.hasSpelt;
  }

  /** Nothing is said twice. */
  @Override
  public void warn(List<Notice> notices) {
    for (Notice notice : notices) {
      if (told.putIfAbsent(notice.text(), notice) == null) {
        say("warning: " + notice.text());
      }
    }
  }

  /** The warnings so far. */
  List<Notice> notices() {
    return List.copyOf(told.values());
  }

  /** As JSON it also stands in for the result, unless some of that has gone out. */
  void error(Notice notice, boolean asJson) {
    report(notice);
    if (asJson && !outlet.isUsed) {
      Json json = NoticeJson.addTo(Json.object().put("error", NoticeJson.of(notice)), notices());
      new PrintWriter(outlet).append(JsonText.of(json)).append('\n').flush();
    }
  }

  /** An error that does not end the run. */
  void report(Notice notice) {
    say("error: " + notice.text());
  }

  private void say(String text) {
    text.lines().forEach(line -> err().print(TextTable.printable(line) + "\n"));
    err.flush();
  }

  /** Whether a write to a pipe failed. Then its reader, such as head, has seen enough. */
  boolean hasLostItsReader(Throwable failure) {
    return failure instanceof FileFailure file
        ? isPipe(file.notice().place().source())
        : outlet.hasFailed && isPipe("/dev/stdout");
  }

  private static boolean isPipe(String file) {
    try {
      return PIPE_OR_SOCKET.contains((int) Files.getAttribute(Path.of(file), "unix:mode") & TYPE);
    } catch (IOException | UnsupportedOperationException absentOrNotPosix) {
      return false;
    }
  }
}
