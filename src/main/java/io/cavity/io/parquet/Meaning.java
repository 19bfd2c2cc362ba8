package io.cavity.io.parquet;

import io.cavity.io.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.UUID;
import org.apache.arrow.memory.util.Float16;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** What the stored values of one type stand for. */
interface Meaning {
  /** The Julian day of 1970-01-01. */
  long JULIAN_EPOCH = 2_440_588;

  /** The digits of Arrow's widest decimal. */
  int DECIMAL_DIGITS = 76;

  /** A Double, Long, BigDecimal, String, LocalDateTime or Instant. */
  Object of(Object stored) throws UnfitValue;

  static Meaning ofType(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal.getScale() > DECIMAL_DIGITS ? refused(decimal) : decimal(decimal.getScale());
    }
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> Object::toString;
      case DOUBLE -> stored -> stored;
      case FLOAT -> stored -> Double.valueOf(stored.toString());
      case INT32, INT64 -> whole(logical);
      case INT96 -> stored -> julian(bytes(stored));
      case BINARY, FIXED_LEN_BYTE_ARRAY -> binary(logical);
    };
  }

  private static Meaning refused(Object type) {
    return stored -> {
      throw new UnfitValue("is of the type " + type + ". Convert it to numbers, dates or text");
    };
  }

  private static Meaning decimal(int scale) {
    return stored ->
        stored instanceof Binary digits
            ? new BigDecimal(new BigInteger(digits.getBytes()), scale)
            : BigDecimal.valueOf(count(stored), scale);
  }

  private static Meaning whole(@Nullable LogicalTypeAnnotation logical) {
    if (logical instanceof DateLogicalTypeAnnotation) {
      return stored -> LocalDate.ofEpochDay(count(stored)).atStartOfDay();
    }
    if (logical instanceof TimestampLogicalTypeAnnotation stamp) {
      ChronoUnit unit = ChronoUnit.valueOf(stamp.getUnit().name());
      return stamp.isAdjustedToUTC()
          ? stored -> Instant.EPOCH.plus(count(stored), unit)
          : sinceEpoch(unit);
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      ChronoUnit unit = ChronoUnit.valueOf(time.getUnit().name());
      return stored ->
          DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(count(stored), unit));
    }
    if (logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
      return stored ->
          stored instanceof Integer narrow
              ? (Object) Integer.toUnsignedLong(narrow)
              : new BigDecimal(Long.toUnsignedString(count(stored)));
    }
    return Meaning::count;
  }

  private static Meaning binary(@Nullable LogicalTypeAnnotation logical) {
    if (logical instanceof Float16LogicalTypeAnnotation) {
      return stored -> (double) Float16.toFloat(bytes(stored).getShort());
    }
    if (logical instanceof UUIDLogicalTypeAnnotation) {
      return stored -> {
        ByteBuffer bytes = bytes(stored).order(ByteOrder.BIG_ENDIAN);
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
      };
    }
    if (logical instanceof IntervalLogicalTypeAnnotation) {
      return stored -> interval(bytes(stored));
    }
    if (logical == null) {
      return stored -> printable(text((Binary) stored));
    }
    boolean isText =
        logical.equals(LogicalTypeAnnotation.stringType())
            || logical.equals(LogicalTypeAnnotation.enumType())
            || logical.equals(LogicalTypeAnnotation.jsonType());
    return isText
        ? stored -> stored instanceof Json cell ? cell.text() : text((Binary) stored)
        : refused(logical);
  }

  /** In days, with as many digits as tell one tick from the next. */
  static Meaning duration(ChronoUnit tick) {
    long day = ticksInADay(tick);
    return stored ->
        Math.abs((double) count(stored)) < 1e15
            ? (Object) (count(stored) / (double) day)
            : BigDecimal.valueOf(count(stored))
                .divide(BigDecimal.valueOf(day), new MathContext(21));
  }

  static long ticksInADay(ChronoUnit tick) {
    return ChronoUnit.DAYS.getDuration().toNanos() / tick.getDuration().toNanos();
  }

  /** As pandas prints them. It stores how many have passed since 1970. */
  static Meaning period(String frequency) {
    return switch (frequency) {
      case "s", "S" -> sinceEpoch(ChronoUnit.SECONDS);
      case "min", "T" -> sinceEpoch(ChronoUnit.MINUTES);
      case "h", "H" -> sinceEpoch(ChronoUnit.HOURS);
      case "D" -> sinceEpoch(ChronoUnit.DAYS);
      case "M" -> stored -> YearMonth.of(1970, 1).plusMonths(count(stored)).toString();
      case "Q-DEC" ->
          stored ->
              (1970 + Math.floorDiv(count(stored), 4))
                  + "Q"
                  + (1 + Math.floorMod(count(stored), 4));
      case "Y-DEC", "A-DEC" -> stored -> 1970 + count(stored);
      default -> refused("period[" + frequency + "]");
    };
  }

  private static Meaning sinceEpoch(ChronoUnit unit) {
    return stored -> LocalDate.EPOCH.atStartOfDay().plus(count(stored), unit);
  }

  /**
   * Spark's timestamps: the nanoseconds of a day, and its Julian number. Spark lets far dates
   * overflow when it writes them, and the same sum of microseconds brings them back.
   */
  private static LocalDateTime julian(ByteBuffer bytes) {
    long nanos = bytes.getLong();
    long micros = (bytes.getInt() - JULIAN_EPOCH) * ticksInADay(ChronoUnit.MICROS) + nanos / 1000;
    return LocalDate.EPOCH.atStartOfDay().plus(micros, ChronoUnit.MICROS).plusNanos(nanos % 1000);
  }

  /** DuckDB's durations: months, days and milliseconds. */
  private static double interval(ByteBuffer bytes) throws UnfitValue {
    if (bytes.getInt() != 0) {
      throw new UnfitValue("has intervals of months, whose length varies. Convert it to days");
    }
    double day = (double) ticksInADay(ChronoUnit.MILLIS);
    return (bytes.getInt() * day + Integer.toUnsignedLong(bytes.getInt())) / day;
  }

  private static String text(Binary bytes) throws UnfitValue {
    String text = bytes.toStringUsingUTF8();
    if (text.indexOf(0xFFFD) >= 0
        && !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes.getBytes())) {
      throw new UnfitValue("holds bytes that are not UTF-8 text. Convert it to numbers or text");
    }
    return text;
  }

  /** Old writers store text as plain bytes. A cell would lose the small bytes of anything else. */
  private static String printable(String text) throws UnfitValue {
    if (text.chars().anyMatch(c -> c < ' ' && "\t\n\r".indexOf(c) < 0)) {
      throw new UnfitValue("holds binary data, not text. Convert it to numbers or text");
    }
    return text;
  }

  private static long count(Object stored) {
    return ((Number) stored).longValue();
  }

  private static ByteBuffer bytes(Object stored) {
    return ((Binary) stored).toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
  }
}
