package io.cavity.cli;

import io.cavity.Progress;
import io.cavity.report.TextTable;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** Results go to standard output; progress, warnings and errors to standard error. */
final class Console {
  private final Writer out;
  private final PrintWriter err;
  private final boolean terminal;
  private final Bar bar;

  Console(Writer out, PrintWriter err, boolean terminal) {
    this.out = out;
    this.err = err;
    this.terminal = terminal;
    this.bar = new Bar(err, Bar.PATIENCE);
  }

  Writer out() {
    bar.clear();
    return out;
  }

  PrintWriter err() {
    bar.clear();
    return err;
  }

  Progress progress() {
    return terminal ? bar : Progress.NONE;
  }

  void warn(List<String> warnings) {
    warnings.forEach(warning -> say("warning: " + warning));
  }

  void error(String message) {
    say("error: " + message);
  }

  void say(String text) {
    text.lines().forEach(line -> err().print(TextTable.printable(line) + "\n"));
    err.flush();
  }

  void close() {
    err().flush();
  }
}
