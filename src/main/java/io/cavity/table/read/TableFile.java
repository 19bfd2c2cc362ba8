package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A file that is being read: what the user has settled about it, what is open for it, and what
 * there is to say.
 */
public final class TableFile {
  final Path path;
  final ReadOverrides options;
  private final Set<String> templatesUsed = new HashSet<>();
  private final List<Notice> warnings = new ArrayList<>();
  private final Set<Closeable> held = new HashSet<>();

  // What the readers have settled so far.
  String delimiter = "";
  String decimalMark = "";
  String charset = "";
  boolean lacksHeader;

  public TableFile(Path path, ReadOverrides options) {
    this.path = path;
    this.options = options;
  }

  public Dialect dialect() {
    return new Dialect(delimiter, decimalMark, charset, lacksHeader, List.of());
  }

  /** Has it closed with the file, at the latest. */
  <T extends Closeable> T hold(T opened) {
    held.add(opened);
    return opened;
  }

  void release(Closeable opened) {
    held.remove(opened);
    try {
      opened.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Standard input stays open. */
  public void close() {
    List.copyOf(held).forEach(this::release);
  }

  /** Whether it can be opened a second time, as a pipe cannot. */
  public boolean canReopen() {
    return isRegular() || Files.isDirectory(path);
  }

  /** On some systems, the names of a descriptor all share its position. */
  boolean isRegular() {
    return !path.toString().matches("-|/dev/stdin|/dev/fd/.*") && Files.isRegularFile(path);
  }

  boolean isStandardInput() {
    return path.toString().equals("-");
  }

  public Place source() {
    return Place.in(isStandardInput() ? "standard input" : path);
  }

  /** An error in which the file's name is the subject of the problem. */
  InputException fault(Code code, String problem, Object... arguments) {
    return new InputException(code, "%s %s", source(), Notice.of(code, problem, arguments));
  }

  /** An error at a row, such as "line 3". */
  InputException faultAt(String row, Code code, String problem, Object... arguments) {
    return new InputException(
        code, "%s: %s", source().row(row), Notice.of(code, problem, arguments));
  }

  InputException unreadable(IOException cause) {
    String reason = cause.getMessage() == null ? "it ends too early" : cause.getMessage();
    return new InputException(
        Notice.of(Code.UNREADABLE_FILE, "%s cannot be read: %s.", source(), reason), cause);
  }

  /** Warns about the first row that has this trouble. The row is the template's first argument. */
  void warnAt(String row, Code code, String template, Object... arguments) {
    if (templatesUsed.add(template)) {
      Object[] all = Stream.concat(Stream.of(row), Arrays.stream(arguments)).toArray();
      Notice remark = Notice.of(code, template, all);
      warn(remark.within("%s: %s", source(), remark).at(source().row(row)));
    }
  }

  void warn(Notice warning) {
    warnings.add(warning);
  }

  /** Those since the last call. */
  public List<Notice> takeWarnings() {
    List<Notice> taken = List.copyOf(warnings);
    warnings.clear();
    return taken;
  }
}
