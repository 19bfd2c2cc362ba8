package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.PlainNumber;
import io.cavity.table.cell.Words;
import io.cavity.table.read.RowSource.Heading;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;

/**
 * A column of an ARFF file, which checks each value against its declared type.
 *
 * @param expected what a value should be, for messages
 * @param takesPercent whether a % within a value can be part of it
 * @param read gives the cell of a value for {@link Row#of}; none if it is not of this type
 * @param omitted what a sparse row means by leaving this column out
 */
@SuppressWarnings("JavaUtilDate")
record ArffAttribute(
    Heading heading,
    String expected,
    boolean takesPercent,
    Function<String, Optional<?>> read,
    Object omitted) {
  private static final String ISO = "yyyy-MM-dd'T'HH:mm:ss";

  /** From the rest of a line that starts with the keyword for an attribute. */
  static ArffAttribute parse(ArffTokens tokens, Lines lines) {
    String name = Words.trim(tokens.word("the attribute's name", true));
    if (tokens.take('{')) {
      Set<String> values = new LinkedHashSet<>();
      while (!tokens.take('}')) {
        values.add(tokens.word("a value or }", true));
      }
      String expected = "one of the declared values (" + Words.list(List.copyOf(values)) + ")";
      return new ArffAttribute(
          new Heading(name, true),
          expected,
          values.stream().anyMatch(value -> value.contains("%")),
          value -> Optional.of(value).filter(values::contains),
          values.stream().findFirst().orElse(""));
    }
    String type = tokens.word("the attribute's type");
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "numeric", "real", "integer" ->
          new ArffAttribute(
              new Heading(name, false), "a finite number", false, ArffAttribute::number, 0);
      case "string" -> new ArffAttribute(new Heading(name, true), "text", true, Optional::of, "");
      case "date" ->
          dated(name, dateFormat(tokens.atEnd() ? ISO : tokens.word("a date format"), lines));
      default ->
          throw lines.fault(
              Code.BAD_SYNTAX,
              "the type %s is not numeric, string, date or a list in braces. Put quotes around a name that has spaces.",
              Place.quote(type));
    };
  }

  private static Optional<?> number(String value) {
    return Optional.of(PlainNumber.parse(value))
        .filter(number -> Double.isFinite(number) || Missing.isMarker(value));
  }

  private static ArffAttribute dated(String name, SimpleDateFormat format) {
    String expected = "a date of the form " + Place.quote(format.toPattern());
    return new ArffAttribute(
        new Heading(name, false), expected, false, value -> date(value, format), LocalDate.EPOCH);
  }

  private static Optional<?> date(String value, SimpleDateFormat format) {
    ParsePosition position = new ParsePosition(0);
    Date date = format.parse(value, position);
    if (date != null && position.getIndex() == value.length()) {
      return Optional.of(LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC));
    }
    boolean isIso = format.toPattern().equals(ISO) && !Double.isNaN(DateText.days(value, null));
    return isIso ? Optional.of(value) : Optional.empty();
  }

  /** ARFF defines its date formats as those of {@link SimpleDateFormat}. */
  private static SimpleDateFormat dateFormat(String pattern, Lines lines) {
    try {
      SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
      GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.US);
      calendar.setGregorianChange(new Date(Long.MIN_VALUE));
      format.setCalendar(calendar);
      format.setLenient(false);
      format.set2DigitYearStart(Date.from(Instant.parse("1969-01-01T00:00:00Z")));
      return format;
    } catch (IllegalArgumentException e) {
      throw lines.fault(
          Code.BAD_SYNTAX, "%s is not a date format, such as yyyy-MM-dd.", Place.quote(pattern));
    }
  }
}
