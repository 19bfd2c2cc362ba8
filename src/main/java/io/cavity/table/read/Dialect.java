package io.cavity.table.read;

import io.cavity.io.Json;
import io.cavity.table.cell.NameIndex;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What one file has shown of the way in which its kind is written. It settles a later file only
 * where that is ambiguous by itself.
 *
 * @param delimiter empty unless it was delimited text; and so for the others
 * @param charset only if it was given, and is no Unicode
 * @param columns the names of the columns, which a model file keeps elsewhere
 */
public record Dialect(
    String delimiter,
    String decimalMark,
    String charset,
    boolean lacksHeader,
    List<String> columns) {
  public static final Dialect NONE = new Dialect("", "", "", false, List.of());

  public Dialect of(List<String> names) {
    return new Dialect(delimiter, decimalMark, charset, lacksHeader, names);
  }

  /** How many of a row's cells are names of its columns. */
  int namesIn(Row row) {
    NameIndex names = new NameIndex(lacksHeader ? List.of() : columns);
    return (int) row.texts().filter(text -> names.find(text) >= 0).count();
  }

  public Json toJson() {
    return Json.object()
        .putIfAny("delimiter", delimiter)
        .putIfAny("decimal", decimalMark)
        .putIfAny("charset", charset)
        .put("lacks_header", lacksHeader);
  }

  public static Dialect fromJson(Json json) {
    UnaryOperator<String> text = key -> json.find(key).map(Json::text).orElse("");
    return new Dialect(
        text.apply("delimiter"),
        text.apply("decimal"),
        text.apply("charset"),
        json.get("lacks_header").flag(),
        List.of());
  }
}
