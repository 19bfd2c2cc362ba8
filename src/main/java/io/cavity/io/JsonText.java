package io.cavity.io;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads and writes {@link Json}. Numbers take the shortest form that reads back exactly. */
public final class JsonText {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  /** Python writes NaN where JSON has no such word. */
  private static final JsonFactory FOREIGN =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private JsonText() {}

  /** Reads one value, which must be all that the stream holds. */
  public static Json read(InputStream in) {
    return read(in, false);
  }

  private static Json read(InputStream in, boolean isForeign) {
    try (JsonParser parser =
        (isForeign ? FOREIGN : FACTORY).createParser(ObjectReadContext.empty(), in)) {
      parser.nextToken();
      Json value = read(parser, isForeign);
      if (parser.nextToken() != null) {
        throw new Json.Malformed("something follows the end");
      }
      return value;
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      throw new Json.Malformed(
          "it is cut short or is not JSON"
              + (at == null || at.getLineNr() < 1
                  ? ""
                  : ", at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }
  }

  public static Json read(String text) {
    return read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** Reads what another program wrote, with every plain value as text, and null as empty. */
  public static Json readForeign(String text) {
    return read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), true);
  }

  /** Whether a stream is empty, or starts as an object does. */
  public static boolean mayBeObject(InputStream in) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), in)) {
      return parser.nextToken() == null || parser.isExpectedStartObjectToken();
    } catch (JacksonException notJson) {
      return false;
    }
  }

  /**
   * The keys of the first of an object's {@code rows}, if it starts with any, and otherwise its
   * own. There are none if the stream does not start with an object.
   */
  public static List<String> keysOfFirstRow(InputStream in) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), in)) {
      return parser.nextToken() == JsonToken.START_OBJECT ? keysOfFirstRow(parser) : List.of();
    } catch (JacksonException notJson) {
      return List.of();
    }
  }

  private static List<String> keysOfFirstRow(JsonParser parser) {
    List<String> keys = new ArrayList<>();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      keys.add(key);
      if (parser.nextToken() == JsonToken.START_ARRAY
          && keys.equals(List.of("rows"))
          && parser.nextToken() != JsonToken.END_ARRAY) {
        return parser.isExpectedStartObjectToken() ? keysOfFirstRow(parser) : keys;
      }
      parser.skipChildren();
    }
    return keys;
  }

  private static Json read(JsonParser parser, boolean isForeign) {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new Json.Malformed("it is empty");
    }
    if (isForeign && token.isScalarValue()) {
      return new Json.Text(token == JsonToken.VALUE_NULL ? "" : parser.getString());
    }
    return switch (token) {
      case START_OBJECT -> {
        Json.Fields fields = Json.object();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          parser.nextToken();
          fields.put(key, read(parser, isForeign));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser, isForeign));
        }
        yield new Json.Items(items);
      }
      case VALUE_STRING -> new Json.Text(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Json.Numeral(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> new Json.Flag(parser.getBooleanValue());
      default -> throw new Json.Malformed("unexpected " + parser.getString());
    };
  }

  /** The shortest text that reads back as this number, the same on every JDK. */
  public static String of(double number) {
    boolean whole = number == Math.rint(number) && Math.abs(number) < 1e15;
    return whole ? Long.toString((long) number) : NumberOutput.toString(number, true);
  }

  /** The value on one line. */
  public static String of(Json value) {
    StringWriter text = new StringWriter();
    write(value, text);
    return text.toString();
  }

  /** Writes the value on one line, and leaves the writer open. */
  public static void write(Json value, Writer out) {
    try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
      write(value, generator);
    } catch (JacksonIOException e) {
      throw new UncheckedIOException(e.getCause());
    }
  }

  private static void write(Json value, JsonGenerator out) {
    if (value instanceof Json.Fields fields) {
      out.writeStartObject();
      for (String key : fields.keys()) {
        out.writeName(key);
        write(fields.get(key), out);
      }
      out.writeEndObject();
    } else if (value instanceof Json.Items items) {
      out.writeStartArray();
      items.values().forEach(item -> write(item, out));
      out.writeEndArray();
    } else if (value instanceof Json.Text text) {
      out.writeString(text.value());
    } else if (value instanceof Json.Flag flag) {
      out.writeBoolean(flag.value());
    } else {
      out.writeNumber(of(value.number()));
    }
  }
}
