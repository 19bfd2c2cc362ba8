package io.cavity.cli;
import java.util.Set;
import java.util.HashSet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Progress;
import io.cavity.io.WholeFile;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Results go to standard output; progress, warnings and errors to standard error. */
final class Console {
  private final BufferedReader in;
  private final Writer out;
  private final PrintWriter err;
  private final boolean terminal;
  private final Bar bar;
 private final Set<String> told = new HashSet<>();

  Console(Writer out, PrintWriter err, boolean terminal) {
    this(new InputStreamReader(System.in, UTF_8), out, err, terminal);
  }

  Console(Reader in, Writer out, PrintWriter err, boolean terminal) {
    this.in = new BufferedReader(in);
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

  /** The next line typed; empty at the end of the input. */
  Optional<String> ask(String prompt) throws IOException {
    out().write(prompt);
    out.flush();
    String line = in.readLine();
    if (line == null) {
      out.write("\n");
    }
    return Optional.ofNullable(line);
  }

  /** Writes to a file if one is named, and otherwise to standard output. */
  void deliver(WholeFile.Content content, @Nullable Path file) throws IOException {
    if (file == null) {
      content.writeTo(out());
      out.flush();
    } else {
      WholeFile.write(file, content);
    }
  }

  /** Tests a model, and passes on the warnings. */
  Assessment test(Classifier model, Table table) {
    Assessment assessment = model.test(table);
    warn(assessment.predictions().warnings());
    return assessment;
  }

  Progress progress() {
    return terminal ? bar : Progress.NONE;
  }

  void warn(List<String> warnings) {
    warnings.stream().filter(told::add).forEach(warning -> say("warning: " + warning));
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
