package io.cavity.table.cell;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Brings the dates of forms, logs and statistics programs into the form that {@link DateText}
 * reads.
 */
final class DateForms {
  private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
  private static final Pattern HINT = Pattern.compile(MONTH + "|\\d:\\d\\d|\\d年|\\dt\\d");

  private record Rule(Pattern from, String to) {
    Rule(String from, String to) {
      this(Pattern.compile(from), to);
    }
  }

  /** In this order, on lower-case text. */
  private static final List<Rule> RULES =
      List.of(
          new Rule("^([^:]*[^: ]) ?[(\\[].*[)\\]]$", "$1"), // 31 Jan 2024 (Wed)
          new Rule("^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ", ""), // Wed, 31 Jan 2024
          new Rule("^(\\d\\d?)(" + MONTH + ")(\\d{2,4})", "$1-$2-$3"), // 31jan2024
          new Rule("^(\\d\\d?[-/]" + MONTH + "[-/]\\d{2,4}):", "$1 "), // 31/Jan/2024:14:05:00
          new Rule(
              "^(" + MONTH + " \\d\\d?) ([\\d:]{8}(?: \\S+)?) (\\d{4})$",
              "$1 $3 $2"), // Jan 31 14:05:00 2024
          new Rule("^(\\d{4})(\\d\\d)(\\d\\d)t(\\d\\d)(\\d\\d)(\\d\\d)", "$1-$2-$3 $4:$5:$6"),
          new Rule("^(\\d{4})年(\\d\\d?)月(\\d\\d?)日", "$1-$2-$3"),
          new Rule(",? (?:at|-) (?=\\d\\d?:)", " "),
          new Rule("(:\\d\\d),(\\d+)", "$1.$2"),
          new Rule("([ap])\\. ?m\\.", "$1m"),
          new Rule(" ?[(\\[](.*)[)\\]]$", " $1"), // (Central European Time)
          new Rule("(?:gmt|utc)([-+])(\\d)((?::\\d\\d)?)(?= |$)", "$10$2$3"),
          new Rule(" (?:gmt|utc)(?=[-+])|(?<=\\d)(?:gmt|utc)(?=[-+])", ""));

  private DateForms() {}

  static String plain(String text) {
    String plain = text;
    for (Rule rule : HINT.matcher(text).find() ? RULES : List.<Rule>of()) {
      plain = rule.from.matcher(plain).replaceFirst(rule.to);
    }
    return plain;
  }
}
