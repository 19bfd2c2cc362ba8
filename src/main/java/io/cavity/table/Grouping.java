package io.cavity.table;

import io.cavity.io.Json;
import java.util.Optional;

/**
 * Which rows are held out together without being asked for.
 *
 * @param isOn whether copies are, and rows with the same declared id. Older models have neither.
 * @param id the column of ids that was found to repeat, if no column was given as the group
 */
public record Grouping(boolean isOn, Optional<String> id) {
  static final Grouping OFF = new Grouping(false, Optional.empty());

  void addTo(Json.Fields encoding) {
    if (isOn) {
      Json.Fields json = Json.object();
      id.ifPresent(name -> json.put("id", name));
      encoding.put("grouping", json);
    }
  }

  static Grouping fromJson(Json encoding) {
    return encoding
        .find("grouping")
        .map(json -> new Grouping(true, json.find("id").map(Json::text)))
        .orElse(OFF);
  }
}
