package io.cavity.cli;

import io.cavity.cli.ReleasedCases.Case;
import io.cavity.cli.ReleasedCases.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** How a command's outcome departs from a release's, in ways that a user or a script would see. */
final class Differences {
  /**
   * Another processor's BLAS kernels, exp and log round differently, and tuning magnifies that:
   * over OpenBLAS's x86 kernels these cases move by up to 1e-7 of their size. This is ten times
   * that, and a hundredth of the solvers' tolerance, so a change in where a solver stops still
   * shows. Counts, of iterations too, must be equal.
   */
  private static final double RELATIVE = 1e-6;

  /** Smile's baselines stop their own searches early, and move by 1e-4. */
  private static final double RELATIVE_WITH_BASELINES = 1e-3;

  /** For what is mostly rounding, such as the last of a solver's errors. */
  private static final double ABSOLUTE = 1e-8;

  /** Seconds vary, and a model's checksum changes with the last bit of any number. */
  private static final Pattern ANY_VALUE = Pattern.compile(".*\\.seconds(\\..*)?|\\.crc32");

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,3})?");

  /** In help, an entry starts near the margin, and its further lines are indented more. */
  private static final Pattern ENTRY = Pattern.compile("\n(?= {0,6}\\S)");

  /** Warnings that the release did not have. */
  private static final Pattern LATER_WARNING =
      Pattern.compile(
          "the inputs say nothing|--exact-values|looks like a count of the rows|alone gives the label|lies far from|--drop-repeats|the very rows");

  /** Pages that have gained parts, or had their notes corrected. */
  private static final Pattern REARRANGED =
      Pattern.compile("cat (fit|evaluate)\\.html|cavity reproduce sonar --data datasets");

  /** Options that take more values than they did, or have another default. */
  private static final Pattern WIDENED =
      Pattern.compile(
          "(--(kernel|length-scale|variance|tune|format|algorithm|learner)=|EXPERIMENT).*");

  /** The release refused this, and it now works. */
  private static final String NOW_ALLOWED = "--machine committee --algorithm online";

  /** The note under a comparison, whose first sentence was wrong. */
  private static final Pattern COMPARISON_NOTE =
      Pattern.compile(
          "(?m)^  (Free energy, lower being|Each method has its own error).*\\n(  .*\\n)*");

  /** The forest, the last baseline, gave smoothed leaves in place of its votes. */
  private static final Pattern CORRECTED =
      Pattern.compile("\\.rows\\[3]\\.test_log_loss|\\.differences\\[2]\\.\\w+_gap");

  private final List<String> found = new ArrayList<>();
  private final double relative;

  private final boolean isExperiment;

  private Differences(String line) {
    relative = line.contains("--baselines") ? RELATIVE_WITH_BASELINES : RELATIVE;
    isExperiment = line.startsWith("cavity reproduce");
  }

  static List<String> of(Case released, Outcome now) {
    Differences differences = new Differences(released.line());
    Outcome then = released.outcome();
    if (released.line().endsWith(NOW_ALLOWED) && now.status() == 0) {
      return List.of();
    }
    if (then.status() != now.status()) {
      differences.add("exit status", then.status(), now.status());
    }
    if (then.err().contains("row weights are not used")) {
      return differences.found; // they are now, which changes every figure
    }
    if (REARRANGED.matcher(released.line()).matches()) {
      differences.report(then.out(), now.out());
      return differences.found;
    }
    differences.stream("standard error", then.err(), now.err());
    boolean mayAddAnError =
        then.status() != 0 && then.out().isEmpty() && released.line().contains(" --json");
    if (mayAddAnError && now.out().startsWith("{")) {
      differences.json("", Map.of(), parse(now.out()));
    } else {
      differences.stream("standard output", then.out(), now.out());
    }
    return differences.found;
  }

  private void stream(String name, String then, String now) {
    if (then.startsWith("{") && now.startsWith("{")) {
      json("", parse(then), parse(now));
    } else if (then.startsWith("Usage: ")) {
      help(then, now);
    } else {
      text(
          name,
          untimed(then),
          untimed(now).stream().filter(line -> !LATER_WARNING.matcher(line).find()).toList());
    }
  }

  /** A report may gain parts and reorder them, but keeps every figure. */
  private void report(String then, String now) {
    List<String> figures =
        new ArrayList<>(NUMBER.matcher(now).results().map(MatchResult::group).toList());
    for (MatchResult figure : NUMBER.matcher(then).results().toList()) {
      if (!figures.remove(figure.group())) {
        add("report", figure.group(), "absent");
      }
    }
  }

  /** Help may gain entries, which moves its columns and line breaks. */
  private void help(String then, String now) {
    List<String> entries = ENTRY.splitAsStream(now).map(Differences::unspaced).toList();
    ENTRY
        .splitAsStream(then)
        .filter(entry -> entries.stream().noneMatch(other -> isKept(unspaced(entry), other)))
        .forEach(entry -> add("help", entry.strip(), "absent"));
  }

  private static boolean isKept(String then, String now) {
    Matcher widened = WIDENED.matcher(then);
    return widened.matches() ? now.startsWith(widened.group(1)) : then.equals(now);
  }

  private static String unspaced(String text) {
    return text.replaceAll("\\s", "");
  }

  /** The lines, without the figures under the heading Seconds or in the column seconds. */
  private static List<String> untimed(String text) {
    List<String> lines = new ArrayList<>();
    String timing = "";
    for (String line : COMPARISON_NOTE.matcher(text).replaceAll("").lines().toList()) {
      if (line.equals("Seconds")) {
        timing = "^(  \\w+) +[.\\d]+$";
      } else if (line.contains("  seconds")) {
        timing = "^(.{" + line.indexOf("seconds") + "})[ \\d]{4}\\.\\d\\d";
      } else if (line.isEmpty()) {
        timing = "";
      }
      lines.add(timing.isEmpty() ? line : line.replaceFirst(timing, "$1 [seconds]"));
    }
    return lines;
  }

  private void text(String name, List<String> then, List<String> now) {
    for (int i = 0; i < Math.max(then.size(), now.size()); i++) {
      String before = i < then.size() ? then.get(i) : "[the end]";
      String after = i < now.size() ? now.get(i) : "[the end]";
      if (!sameLine(before, after)) {
        add(name + ", line " + (i + 1), before, after);
        return;
      }
    }
  }

  /** Equal, but for the last digits of numbers at full precision, as in CSV. */
  private boolean sameLine(String then, String now) {
    if (!NUMBER.matcher(then).replaceAll("0").equals(NUMBER.matcher(now).replaceAll("0"))) {
      return false;
    }
    List<String> before = NUMBER.matcher(then).results().map(MatchResult::group).toList();
    List<String> after = NUMBER.matcher(now).results().map(MatchResult::group).toList();
    for (int i = 0; i < before.size(); i++) {
      BigDecimal a = new BigDecimal(before.get(i));
      BigDecimal b = new BigDecimal(after.get(i));
      boolean unrounded = Math.min(a.precision(), b.precision()) >= 10;
      if (!(unrounded ? close(a, b) : before.get(i).equals(after.get(i)))) {
        return false;
      }
    }
    return true;
  }

  /** Objects may gain keys. */
  private void json(String path, Object then, Object now) {
    if (then instanceof Map<?, ?> before && now instanceof Map<?, ?> after) {
      before.forEach((key, value) -> json(path + "." + key, value, after.get(key)));
    } else if (then instanceof List<?> before && now instanceof List<?> all) {
      // Standard error is compared in full, and JSON has come to repeat more of it.
      List<?> after =
          path.endsWith(".warnings") ? all.stream().filter(before::contains).toList() : all;
      // An experiment may gain rows at its end, and its notes are prose.
      if (isExperiment && path.equals(".notes")) {
        return;
      }
      if (isExperiment ? before.size() > after.size() : before.size() != after.size()) {
        add(path, before, after);
        return;
      }
      for (int i = 0; i < before.size(); i++) {
        json(path + "[" + i + "]", before.get(i), after.get(i));
      }
    } else if (!sameValue(path, then, now)) {
      add(path, then, now == null ? "absent" : now);
    }
  }

  private boolean sameValue(String path, Object then, Object now) {
    if (ANY_VALUE.matcher(path).matches()
        || (relative == RELATIVE_WITH_BASELINES && CORRECTED.matcher(path).matches())) {
      return then.getClass().isInstance(now);
    }
    return (then instanceof Number a && now instanceof Number b) ? close(a, b) : then.equals(now);
  }

  private boolean close(Number then, Number now) {
    double gap = Math.abs(then.doubleValue() - now.doubleValue());
    return gap <= ABSOLUTE + relative * Math.abs(then.doubleValue());
  }

  private void add(String where, Object then, Object now) {
    found.add("\n" + where + "\n  released: " + then + "\n  now:      " + now);
  }

  private static Object parse(String text) {
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
      parser.nextToken();
      Object value = value(parser);
      return parser.nextToken() == null ? value : text;
    }
  }

  private static Object value(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Object> object = new LinkedHashMap<>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          parser.nextToken();
          object.put(key, value(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        List<Object> array = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(value(parser));
        }
        yield array;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
      case VALUE_STRING -> parser.getString();
      default -> parser.currentToken();
    };
  }
}
