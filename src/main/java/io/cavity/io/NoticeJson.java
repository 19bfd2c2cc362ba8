package io.cavity.io;

import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.Place;
import java.util.List;

/** Notices for a script to read. The keys are a contract: see docs/notices.md. */
public final class NoticeJson {
  private NoticeJson() {}

  /** Adds their texts as {@code warnings}, and beside those the whole {@code notices}. */
  public static Json.Fields addTo(Json.Fields json, List<Notice> notices) {
    return json.put("warnings", NoticeTexts.of(notices))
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
}
