package io.cavity.io.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** How the values of one column become cells. */
final class ParquetColumn {
  /** The Julian day of 1970-01-01. */
  private static final long EPOCH = 2_440_588;

  /** A double holds every whole number of so many bits. */
  private static final int EXACT_BITS = 53;

  private ParquetColumn() {}

  /**
   * Hands the value at which a reader stands to the cells. Empty for a type that is no number, time
   * or text.
   */
  static Optional<BiConsumer<ColumnReader, ParquetInput.Sink>> of(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return Optional.ofNullable(
        switch (type.getPrimitiveTypeName()) {
          case BOOLEAN -> (in, out) -> out.text(Boolean.toString(in.getBoolean()));
          case DOUBLE -> (in, out) -> real(in.getDouble(), out);
          case FLOAT -> (in, out) -> real(Double.parseDouble(Float.toString(in.getFloat())), out);
          case INT32 ->
              (in, out) ->
                  whole(
                      isUnsigned(meaning)
                          ? Integer.toUnsignedLong(in.getInteger())
                          : in.getInteger(),
                      meaning,
                      out);
          case INT64 -> (in, out) -> whole(in.getLong(), meaning, out);
          case INT96 ->
              (in, out) ->
                  out.date(
                      julian(in.getBinary().toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN)));
          case BINARY, FIXED_LEN_BYTE_ARRAY -> ofBytes(meaning);
        });
  }

  private static @Nullable BiConsumer<ColumnReader, ParquetInput.Sink> ofBytes(
      @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return (in, out) ->
          decimal(new BigInteger(in.getBinary().getBytes()), decimal.getScale(), out);
    }
    if (meaning instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation) {
      return (in, out) -> {
        ByteBuffer bytes = in.getBinary().toByteBuffer();
        out.text(new UUID(bytes.getLong(), bytes.getLong()).toString());
      };
    }
    boolean isText =
        meaning == null
            || List.of(
                    LogicalTypeAnnotation.stringType(),
                    LogicalTypeAnnotation.enumType(),
                    LogicalTypeAnnotation.jsonType())
                .contains(meaning);
    return isText ? (in, out) -> out.text(decoded(in.getBinary())) : null;
  }

  private static String decoded(Binary bytes) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes.toByteBuffer()).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("a cell holds bytes that are not UTF-8 text", e);
    }
  }

  private static boolean isUnsigned(@Nullable LogicalTypeAnnotation meaning) {
    return meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
        && !integer.isSigned();
  }

  /** An infinity is spelt out, for the message that any table gets. */
  private static void real(double value, ParquetInput.Sink out) {
    if (Double.isInfinite(value)) {
      out.text(value > 0 ? "inf" : "-inf");
    } else {
      out.number(value);
    }
  }

  private static void whole(
      long value, @Nullable LogicalTypeAnnotation meaning, ParquetInput.Sink out) {
    if (meaning instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      out.date(LocalDate.ofEpochDay(value).atStartOfDay());
    } else if (meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation stamp) {
      out.date(LocalDate.EPOCH.atStartOfDay().plus(value, unit(stamp.getUnit())));
    } else if (meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
      out.text(
          DateTimeFormatter.ISO_LOCAL_TIME.format(
              LocalTime.MIDNIGHT.plus(value, unit(time.getUnit()))));
    } else {
      decimal(
          value < 0 && isUnsigned(meaning)
              ? new BigInteger(Long.toUnsignedString(value))
              : BigInteger.valueOf(value),
          meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
              ? decimal.getScale()
              : 0,
          out);
    }
  }

  /** A long whole number may be an id, and keeps its digits as text. */
  private static void decimal(BigInteger digits, int scale, ParquetInput.Sink out) {
    if (scale != 0) {
      real(new BigDecimal(digits, scale).doubleValue(), out);
    } else if (digits.bitLength() > EXACT_BITS) {
      out.text(digits.toString());
    } else {
      out.number(digits.doubleValue());
    }
  }

  private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
    return ChronoUnit.valueOf(unit.name());
  }

  /** Spark's timestamps: the nanoseconds of a day, and its Julian number. */
  private static LocalDateTime julian(ByteBuffer bytes) {
    return LocalDate.ofEpochDay(bytes.getInt(Long.BYTES) - EPOCH)
        .atStartOfDay()
        .plusNanos(bytes.getLong(0));
  }
}
