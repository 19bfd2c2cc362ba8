package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.PlainNumber;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * One line of a LIBSVM file, such as {@code +1 qid:3 2:0.5 7:1 # a comment}.
 *
 * @param label empty if the line starts with a pair
 * @param values one for each index; NaN is a missing cell
 */
record LibsvmRow(long line, String label, boolean hasQuery, int[] indices, double[] values) {
  static final char COMMENT = '#';

  private static final int LINES_ASKED = 50;
  private static final Pattern SPACES = Pattern.compile("\\h+");
  private static final Pattern PAIR = Pattern.compile("(?:\\d++|qid):[-+.\\deE]++");
  private static final Pattern CLOCK_TIME = Pattern.compile("\\d\\d?:[0-5]\\d");

  /**
   * Whether most lines are pairs. Lines with a pair that may be a time of day need all to agree.
   */
  static boolean recognises(String sample) {
    int sure = 0;
    int possible = 0;
    int others = 0;
    for (String line :
        sample.lines().filter(line -> words(line).length > 0).limit(LINES_ASKED).toList()) {
      String[] words = words(line);
      int pairs = 0;
      int times = 0;
      for (String word : words) {
        pairs += PAIR.matcher(word).matches() ? 1 : 0;
        times += CLOCK_TIME.matcher(word).matches() ? 1 : 0;
      }
      if (pairs > times && 2 * pairs >= words.length) {
        sure++;
      } else if (pairs == words.length - 1 && NumberText.isNumber(words[0])) {
        possible += pairs;
      } else if (words.length > 1 || sure == 0) {
        others++;
      }
    }
    return sure > others || (possible > 0 && others == 0);
  }

  static LibsvmRow parse(String line, Lines lines) {
    String[] words = words(line);
    int first = words[0].contains(":") ? 0 : 1;
    String label = first == 0 ? "" : words[0];
    if (label.contains(",")) {
      throw lines.fault(
          Code.BAD_SYNTAX,
          "%s is several labels, and a row may have only one. If this is not LIBSVM, give {format}.",
          Place.quote(label));
    }
    boolean hasQuery = first < words.length && words[first].startsWith("qid:");
    first += hasQuery ? 1 : 0;
    int[] indices = new int[words.length - first];
    double[] values = new double[indices.length];
    for (int pair = 0; pair < indices.length; pair++) {
      String word = words[first + pair];
      int colon = word.indexOf(':');
      indices[pair] = index(word, colon, lines);
      String value = word.substring(colon + 1);
      values[pair] = PlainNumber.parse(value);
      if (!Double.isFinite(values[pair]) && (value.isEmpty() || !Missing.isMarker(value))) {
        throw lines.fault(
            Code.BAD_CELL,
            "the value in %s is not a finite number. Correct it, or write nan for a missing cell.",
            Place.quote(word));
      }
    }
    refuseRepeats(indices, lines);
    return new LibsvmRow(lines.number(), label, hasQuery, indices, values);
  }

  private static String[] words(String line) {
    int comment = line.indexOf(COMMENT);
    String data = Words.trim(comment < 0 ? line : line.substring(0, comment));
    return data.isEmpty() ? new String[0] : SPACES.split(data);
  }

  private static int index(String word, int colon, Lines lines) {
    int index = 0;
    int at = 0;
    for (; at < colon && Words.isDigit(word.charAt(at)); at++) {
      index = 10 * index + word.charAt(at) - '0';
      if (index > Limits.COLUMNS) {
        throw lines.fault(
            Code.PAST_LIMIT,
            "the index in %s is past the limit of %s columns.",
            Place.quote(word),
            Limits.COLUMNS);
      }
    }
    if (at == 0 || at < colon) {
      throw lines.fault(
          Code.BAD_SYNTAX,
          "%s is not a pair such as 3:0.5. Correct it, or give {format} if this is not LIBSVM.",
          Place.quote(word));
    }
    return index;
  }

  private static void refuseRepeats(int[] indices, Lines lines) {
    int[] sorted = indices.clone();
    Arrays.sort(sorted);
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] == sorted[i - 1]) {
        throw lines.fault(Code.BAD_SYNTAX, "the index %s comes twice. Remove one.", sorted[i]);
      }
    }
  }
}
