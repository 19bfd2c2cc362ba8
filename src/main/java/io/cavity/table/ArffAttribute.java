package io.cavity.table;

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
import java.util.Set;
import java.util.TimeZone;

/** A column of an ARFF file, which checks each value against its declared type. */
sealed interface ArffAttribute {
  Heading heading();

  /** Adds the value to the row, or returns false if it is not of this type. */
  boolean add(String value, RowBuilder row);

  /** Adds what a sparse row means by leaving this column out. */
  void addOmitted(RowBuilder row);

  /** What a value should be, for messages. */
  String expected();

  /** From the rest of a line that starts with the keyword for an attribute. */
  static ArffAttribute parse(ArffTokens tokens, Lines lines) {
    String name = Words.trim(tokens.word("the attribute's name"));
    if (tokens.take('{')) {
      Set<String> values = new LinkedHashSet<>();
      while (!tokens.take('}')) {
        values.add(tokens.word("a value or }"));
      }
      return new Nominal(new Heading(name, true), values);
    }
    String type = tokens.word("the attribute's type");
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "numeric", "real", "integer" -> new Numeric(new Heading(name, false));
      case "string" -> new Text(new Heading(name, true));
      case "date" ->
          Dated.of(name, tokens.atEnd() ? Dated.ISO : tokens.word("a date format"), lines);
      default ->
          throw lines.fault(
              "the type "
                  + Words.quote(type)
                  + " is not numeric, string, date or a list in braces. Put quotes around a name that has spaces.");
    };
  }

  record Numeric(Heading heading) implements ArffAttribute {
    @Override
    public boolean add(String value, RowBuilder row) {
      double number = PlainNumber.parse(value);
      row.number(number);
      return Double.isFinite(number) || Missing.USUAL.amongWords(value);
    }

    @Override
    public void addOmitted(RowBuilder row) {
      row.number(0);
    }

    @Override
    public String expected() {
      return "a finite number";
    }
  }

  record Nominal(Heading heading, Set<String> values) implements ArffAttribute {
    @Override
    public boolean add(String value, RowBuilder row) {
      row.text(value);
      return values.contains(value);
    }

    @Override
    public void addOmitted(RowBuilder row) {
      row.text(values.isEmpty() ? "" : values.iterator().next());
    }

    @Override
    public String expected() {
      return "one of the declared values (" + Words.list(List.copyOf(values)) + ")";
    }
  }

  record Text(Heading heading) implements ArffAttribute {
    @Override
    public boolean add(String value, RowBuilder row) {
      row.text(value);
      return true;
    }

    @Override
    public void addOmitted(RowBuilder row) {
      row.text("");
    }

    @Override
    public String expected() {
      return "text";
    }
  }

  /** ARFF defines its date formats as those of {@link SimpleDateFormat}. */
  @SuppressWarnings("JavaUtilDate")
  record Dated(Heading heading, SimpleDateFormat format) implements ArffAttribute {
    private static final String ISO = "yyyy-MM-dd'T'HH:mm:ss";

    private static Dated of(String name, String pattern, Lines lines) {
      try {
        SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.US);
        calendar.setGregorianChange(new Date(Long.MIN_VALUE));
        format.setCalendar(calendar);
        format.setLenient(false);
        format.set2DigitYearStart(Date.from(Instant.parse("1969-01-01T00:00:00Z")));
        return new Dated(new Heading(name, false), format);
      } catch (IllegalArgumentException e) {
        throw lines.fault(Words.quote(pattern) + " is not a date format, such as yyyy-MM-dd.");
      }
    }

    @Override
    public boolean add(String value, RowBuilder row) {
      ParsePosition position = new ParsePosition(0);
      Date date = format.parse(value, position);
      if (date != null && position.getIndex() == value.length()) {
        row.date(LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC));
        return true;
      }
      row.text(value);
      return format.toPattern().equals(ISO) && !Double.isNaN(DateText.days(value, null));
    }

    @Override
    public void addOmitted(RowBuilder row) {
      row.date(LocalDate.EPOCH.atStartOfDay());
    }

    @Override
    public String expected() {
      return "a date of the form " + Words.quote(format.toPattern());
    }
  }
}
