package io.cavity.cli;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command or a Java statement of a manual, and the earlier ones that can bear on its result.
 *
 * @param changes the variable that it sets or calls a method of, and the files that it names
 * @param opaque whether it is of another form, such as a loop, and so may bear on all that follow
 * @param history those that bear on it, however indirectly, in order
 */
record Statement(String text, Set<String> changes, boolean opaque, List<Integer> history) {
  private static final Pattern START = Pattern.compile("(?<!\\\\)\n(?=[^\\s})])");
  private static final Pattern COMMAND = Pattern.compile("\\./cavity [^;&$`<*]*");
  private static final Pattern JAVA =
      Pattern.compile(
          "(?:(?:[\\w.<>\\[\\], ?]+ )?(\\w+) =\\s|([a-z]\\w*)\\.|new |[A-Z]\\w*\\.)[^;]*;");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern SH_FILE = Pattern.compile("[\\w./-]*\\w\\.[a-z]+\\b");
  private static final Pattern JAVA_FILE = Pattern.compile("(?<=\")" + SH_FILE + "(?=\")");

  /**
   * The statements of a program that none of the others runs with the same history, and those
   * histories. Empty if the others leave nothing to find out.
   */
  static String notRunBy(List<ManualProgram> others, ManualProgram program) {
    Set<List<String>> known = new HashSet<>();
    for (ManualProgram other : others) {
      List<Statement> theirs = in(other);
      theirs.forEach(statement -> known.add(statement.withHistory(theirs)));
    }
    List<Statement> all = in(program);
    Set<Integer> needed = new HashSet<>();
    for (int i = 0; i < all.size(); i++) {
      if (!known.contains(all.get(i).withHistory(all))) {
        needed.add(i);
        needed.addAll(all.get(i).history);
      }
    }
    return needed.stream().sorted().map(i -> all.get(i).text + "\n").collect(joining());
  }

  private List<String> withHistory(List<Statement> all) {
    return Stream.concat(history.stream().map(all::get), Stream.of(this))
        .map(Statement::text)
        .toList();
  }

  private static List<Statement> in(ManualProgram program) {
    boolean java = program.language().equals("java");
    String source = java ? JavaValues.withoutComments(program.source()) : program.source();
    List<Statement> all = new ArrayList<>();
    for (String part : START.split(source, -1)) {
      if (!part.isBlank()) {
        all.add(after(all, part.strip(), java));
      }
    }
    return all;
  }

  private static Statement after(List<Statement> earlier, String text, boolean java) {
    Set<String> changes = new HashSet<>(found(java ? JAVA_FILE : SH_FILE, text));
    changes.removeIf(file -> file.startsWith("datasets/") || file.startsWith("examples/"));
    Set<String> reads = new HashSet<>(changes);
    Matcher form = (java ? JAVA : COMMAND).matcher(text);
    boolean opaque = !form.matches();
    if (java) {
      reads.addAll(found(WORD, text));
      if (!opaque) {
        Stream.of(form.group(1), form.group(2)).filter(name -> name != null).forEach(changes::add);
      }
    }
    Set<Integer> history = new HashSet<>();
    for (int i = 0; i < earlier.size(); i++) {
      Statement other = earlier.get(i);
      if (other.opaque || !Collections.disjoint(other.changes, reads)) {
        history.add(i);
        history.addAll(other.history);
      }
    }
    return new Statement(text, changes, opaque, history.stream().sorted().toList());
  }

  private static Set<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group()).collect(toSet());
  }
}
