package io.cavity.targets;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import java.util.Optional;

/**
 * How a user finds a row again.
 *
 * @param number its position among the table's data rows, from 1
 * @param place where it stands in its source, such as "line 12"
 * @param id its cell in the id column, if the user has named one
 */
public record RowName(int number, String place, Optional<String> id) {
  public static RowName numbered(int number) {
    return new RowName(number, "row " + number, Optional.empty());
  }

  /** Of a table's row, which counts from 0. */
  public static RowName of(Table table, Encoding encoding, int row) {
    Optional<String> id = encoding.idColumn().filter(column -> encoding.hasDeclaredId());
    return new RowName(
        row + 1, table.place(row), id.flatMap(table::findColumn).map(c -> table.text(row, c)));
  }

  /** The same row after so many others, and in another source if one is named. */
  public RowName within(int offset, String source) {
    return new RowName(
        offset + number, source.isEmpty() ? place : place + " of " + Place.fileName(source), id);
  }

  /**
   * The form kept in model files. A row from a file of 0.2.0 may have a path in its place, or an id
   * that nobody asked to keep.
   */
  public Json.Fields toJson(boolean withId) {
    Json.Fields json =
        Json.object().put("row", number).put("place", place.replaceFirst(" of .*/(?=.)", " of "));
    id.filter(name -> withId).ifPresent(name -> json.put("id", name));
    return json;
  }

  public static RowName fromJson(Json json) {
    return new RowName(
        json.get("row").integer(), json.get("place").text(), json.find("id").map(Json::text));
  }

  /** Such as "row 11 (line 12)". */
  @Override
  public String toString() {
    String row = "row " + number;
    return place.equals(row) ? row : row + " (" + place + ")";
  }
}
