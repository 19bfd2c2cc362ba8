package io.cavity.python;

import io.cavity.Require;
import io.cavity.io.Json;
import io.cavity.model.Trainer;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.targets.Asked;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The tables and options of a call, as Cavity's own types. */
final class CallArguments {
  private CallArguments() {}

  /** A column of words comes as its distinct values and each row's code, which is −1 for a gap. */
  static Table table(Message call, String key) {
    Json json = call.get(key);
    String source = json.get("source").text();
    int rows = json.get("rows").integer();
    TableBuilder builder = TableBuilder.unnamed(source, rows);
    for (Json column : json.get("columns").items()) {
      if (column.get("named").flag()) {
        builder.named();
      }
      String name = column.get("name").text();
      ByteBuffer bytes = ByteBuffer.wrap(call.block(column.get("block")));
      switch (column.get("kind").text()) {
        case "doubles" -> builder.numbers(name, doubles(bytes));
        case "floats" -> builder.numbers(name, asWritten(bytes.asFloatBuffer()));
        case "texts" -> builder.texts(name, decoded(bytes.asIntBuffer(), column));
        default -> builder.cells(name, decoded(bytes.asIntBuffer(), column));
      }
    }
    return builder.build();
  }

  /** Labelled rows for a fitted model, with any column of weights that the call names. */
  static Table weighted(Message call) {
    Table rows = table(call, "X");
    return call.head().find("weight").map(column -> rows.weightedBy(column.text())).orElse(rows);
  }

  private static double[] doubles(ByteBuffer bytes) {
    double[] values = new double[bytes.remaining() / Double.BYTES];
    bytes.asDoubleBuffer().get(values);
    return values;
  }

  /** The float 0.1 is 0.1, as it is in a Parquet file or a CSV file of the same frame. */
  private static double[] asWritten(FloatBuffer values) {
    return IntStream.range(0, values.remaining())
        .mapToDouble(row -> Double.parseDouble(Float.toString(values.get(row))))
        .toArray();
  }

  private static List<String> decoded(IntBuffer codes, Json column) {
    List<String> values = column.get("values").items(Json::text);
    return IntStream.range(0, codes.remaining())
        .map(codes::get)
        .mapToObj(code -> code < 0 ? "" : values.get(code))
        .toList();
  }

  /** Each option comes as its text on the command line, or as a list if it takes several. */
  static Trainer trainer(Message call) {
    Trainer trainer = Trainer.defaults().progress(Narrator.of(call));
    for (String name : call.get("options").fields().keys()) {
      ModelOption<?> option =
          Trainer.options().stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .orElseThrow();
      trainer = set(trainer, option, call.get("options").get(name));
    }
    return trainer;
  }

  private static <T> Trainer set(Trainer trainer, ModelOption<T> option, Json given) {
    Object value =
        given instanceof Json.Items
            ? given.items(Json::text).toArray(String[]::new)
            : parse("{" + option.name() + "}", option.type(), given.text());
    return trainer.with(option, option.type().cast(value));
  }

  /** An argument that is no option of a fit, but is read as one. */
  static <T> Optional<T> given(Message call, String key, Class<T> type) {
    return call.head().find(key).map(text -> type.cast(parse("{" + key + "}", type, text.text())));
  }

  /** What is wanted beside the usual answer. */
  static Asked asked(Message call) {
    return new Asked(
        given(call, "interval", Double.class).stream().mapToDouble(level -> level).findFirst(),
        numbers(call, "quantiles"),
        numbers(call, "above"),
        numbers(call, "at"));
  }

  static List<Double> numbers(Message call, String key) {
    return call.head()
        .find(key)
        .map(texts -> texts.items(text -> Options.number("{" + key + "}", text.text())))
        .orElse(List.of());
  }

  private static Object parse(String subject, Class<?> type, String text) {
    if (type.isEnum()) {
      return Require.oneOf(subject, type.getEnumConstants(), text);
    }
    if (type == Boolean.class) {
      return Require.oneOf(subject, new Boolean[] {true, false}, text);
    }
    if (type == Integer.class || type == Long.class) {
      Require.that(
          text.matches(type == Long.class ? "-?\\d{1,18}" : "-?\\d{1,9}"),
          subject,
          "a whole number",
          Options.number(subject, text));
      return type == Long.class ? (Object) Long.valueOf(text) : (Object) Integer.valueOf(text);
    }
    if (type == Double.class) {
      return Options.number(subject, text);
    }
    return type.isArray() ? text.split(",", -1) : text;
  }
}
