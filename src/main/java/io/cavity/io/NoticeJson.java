package io.cavity.io;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import java.util.List;
import java.util.stream.Stream;

/** Notices for a script to read. The keys are a contract: see docs/reference/notices.md. */
public final class NoticeJson {
  private NoticeJson() {}

  /** Adds their texts as {@code warnings}, and beside those the whole {@code notices}. */
  public static Json.Fields addTo(Json.Fields json, List<Notice> notices) {
    return json.put("warnings", notices.stream().map(Notice::text).toList())
        .put("notices", Json.of(notices, NoticeJson::of));
  }

  public static Json.Fields of(Notice notice) {
    Json.Fields json =
        Json.object().put("code", notice.code().toString()).put("message", notice.text());
    Place place = notice.place();
    json.putIfAny("source", place.source()).putIfAny("row", place.row());
    json.putIfAny("column", place.column());
    notice.count().ifPresent(count -> json.put("count", (double) count));
    return json.put("settings", notice.settings());
  }

  /** The form kept in model files, from which any front end can spell the settings. */
  public static Json saved(Notice notice) {
    Place place = notice.place();
    return Json.object()
        .put("code", notice.code().toString())
        .put("wording", notice.wording())
        .put("place", List.of(place.source(), place.row(), place.column()))
        .put("count", (double) notice.times());
  }

  public static Notice restored(Json json) {
    List<String> place = json.list("place", 3).items(Json::text);
    Code code =
        Stream.of(Code.values())
            .filter(known -> known.toString().equals(json.get("code").text()))
            .findFirst()
            .orElse(Code.OTHER); // of a later release

    return new Notice(
        code,
        json.get("wording").text(),
        new Place(place.get(0), place.get(1), place.get(2)),
        (long) json.get("count").number());
  }
}
