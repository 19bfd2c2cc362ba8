package io.cavity.io.parquet;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.io.JsonText;
import io.cavity.io.OutputColumn;
import io.cavity.io.StoredColumn;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column that is not nested: its types in Parquet and Arrow, and how its values become cells. */
public final class ParquetColumn implements StoredColumn.Type {
  /** A double holds every whole number up to this, and every decimal of so many digits. */
  private static final long EXACT_WHOLE = 1L << 53;

  private static final int EXACT_DIGITS = 15;

  final PrimitiveType type;
  final @Nullable Field arrow;
  private final Optional<ChronoUnit> tick;
  private final Optional<String> period;
  private final Meaning meaning;

  /** The type's name in the notes of pandas or Spark counts only where Arrow has given none. */
  ParquetColumn(PrimitiveType type, @Nullable Field arrow, String noted) {
    this.type = type;
    this.arrow = arrow;
    tick = arrow == null ? tick(type, noted) : tick(arrow.getType());
    period =
        Optional.ofNullable(arrow)
            .map(Field::getMetadata)
            .filter(notes -> "pandas.period".equals(notes.get("ARROW:extension:name")))
            .map(notes -> notes.get("ARROW:extension:metadata"))
            .map(json -> JsonText.read(json).get("freq").text());
    meaning =
        period
            .map(Meaning::period)
            .or(() -> tick.map(Meaning::duration))
            .orElseGet(() -> Meaning.ofType(type));
  }

  /** Whose values are {@link io.cavity.io.Json} texts, Longs or Doubles. */
  public static ParquetColumn of(OutputColumn.Kind kind) {
    return switch (kind) {
      case TEXT ->
          plain(
              Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType()),
              ArrowType.Utf8.INSTANCE);
      case WHOLE ->
          plain(Types.optional(PrimitiveTypeName.INT64), new ArrowType.Int(Long.SIZE, true));
      case REAL ->
          plain(
              Types.optional(PrimitiveTypeName.DOUBLE),
              new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE));
    };
  }

  private static ParquetColumn plain(Types.PrimitiveBuilder<PrimitiveType> type, ArrowType arrow) {
    return new ParquetColumn(type.named("column"), Field.nullable("column", arrow), "");
  }

  /** Fastparquet stores a duration as a time of day, and Spark as plain microseconds. */
  private static Optional<ChronoUnit> tick(PrimitiveType type, String noted) {
    if (type.getLogicalTypeAnnotation() instanceof TimeLogicalTypeAnnotation time
        && noted.startsWith("timedelta")) {
      return Optional.of(ChronoUnit.valueOf(time.getUnit().name()));
    }
    return noted.matches("interval (day|hour|minute|second).*")
        ? Optional.of(ChronoUnit.MICROS)
        : Optional.empty();
  }

  private static Optional<ChronoUnit> tick(ArrowType type) {
    return type instanceof ArrowType.Duration duration
        ? Optional.of(TimeUnit.valueOf(duration.getUnit() + "S").toChronoUnit())
        : Optional.empty();
  }

  /** Empty unless it holds durations. */
  public Optional<Long> ticksInADay() {
    return tick.map(Meaning::ticksInADay);
  }

  /** Whether it holds timestamps of that unit. */
  public boolean isInNanoseconds() {
    return type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation stamp
        && stamp.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS;
  }

  /** The frequency, if it holds pandas' periods. */
  public Optional<String> period() {
    return period;
  }

  /** The period with this number. */
  public static String periodText(String frequency, long count) {
    try {
      return of(OutputColumn.Kind.WHOLE).spell(Meaning.period(frequency).of(count));
    } catch (UnfitValue e) {
      throw new InputException(Code.WRONG_FORMAT, "A column %s.", e.getMessage());
    }
  }

  boolean isCategory() {
    return (arrow != null && arrow.getDictionary() != null)
        || LogicalTypeAnnotation.enumType().equals(type.getLogicalTypeAnnotation());
  }

  /** Whether it has the type of a column that has never held a value. */
  public boolean isAllNull() {
    return LogicalTypeAnnotation.unknownType().equals(type.getLogicalTypeAnnotation());
  }

  /** For several row groups, whose categories together may outnumber the codes of each. */
  public ParquetColumn withWideCodes() {
    if (arrow == null
        || arrow.getDictionary() == null
        || arrow.getDictionary().getIndexType().getBitWidth() >= Integer.SIZE) {
      return this;
    }
    DictionaryEncoding codes =
        new DictionaryEncoding(0, false, new ArrowType.Int(Integer.SIZE, true));
    FieldType wide = new FieldType(true, arrow.getType(), codes, arrow.getMetadata());
    return new ParquetColumn(type, new Field(arrow.getName(), wide, List.of()), "");
  }

  /** The library would write an interval as a column of nulls. */
  public boolean canBeCopied() {
    return !(type.getLogicalTypeAnnotation() instanceof IntervalLogicalTypeAnnotation);
  }

  /** Whether a stored value means the same in both. */
  public boolean isLike(ParquetColumn other) {
    return type.getPrimitiveTypeName() == other.type.getPrimitiveTypeName()
        && type.getTypeLength() == other.type.getTypeLength()
        && Objects.equals(type.getLogicalTypeAnnotation(), other.type.getLogicalTypeAnnotation())
        && tick.equals(other.tick)
        && period.equals(other.period);
  }

  /**
   * A number, a date in UTC or a text. A number with more digits than a double has may be an id,
   * and keeps them as text.
   */
  public Object cell(Object stored) throws UnfitValue {
    Object value = meaning.of(stored);
    if (value instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return value instanceof Number number && fitsADouble(number) ? number : spell(value);
  }

  private static boolean fitsADouble(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal.scale() == 0
          ? decimal.abs().compareTo(BigDecimal.valueOf(EXACT_WHOLE)) <= 0
          : decimal.stripTrailingZeros().precision() <= EXACT_DIGITS;
    }
    return number instanceof Long whole
        ? whole >= -EXACT_WHOLE && whole <= EXACT_WHOLE
        : !Double.isInfinite(number.doubleValue());
  }

  @Override
  public Optional<String> text(Object stored) {
    try {
      return Optional.of(spell(meaning.of(stored)));
    } catch (UnfitValue e) {
      return Optional.empty();
    }
  }

  private String spell(Object value) {
    if (value instanceof Double real) {
      return real.isNaN() ? "" : JsonText.of(real).replace("Infinity", "inf");
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof LocalDateTime date && date.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return date.toLocalDate().toString();
    }
    return value instanceof Instant instant
        ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atZone(zone()))
        : value.toString();
  }

  /** The instant is the same in any zone, so one that Java does not know is no fault. */
  private ZoneId zone() {
    try {
      return arrow != null
              && arrow.getType() instanceof ArrowType.Timestamp stamp
              && stamp.getTimezone() != null
          ? ZoneId.of(stamp.getTimezone())
          : ZoneOffset.UTC;
    } catch (DateTimeException e) {
      return ZoneOffset.UTC;
    }
  }
}
