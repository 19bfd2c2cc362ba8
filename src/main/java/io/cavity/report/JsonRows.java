package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.NoticeJson;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** One JSON object, whose rows are written as they come. */
final class JsonRows implements RowWriter {
  private final Writer out;
  private final List<String> columns;
  private String separator = "\n";

  JsonRows(Writer out, List<String> columns) throws IOException {
    this.out = out;
    this.columns = columns;
    out.write("{\"rows\":[");
  }

  @Override
  public void row(List<Json> cells) throws IOException {
    Json.Fields row = Json.object();
    for (int c = 0; c < columns.size(); c++) {
      row.put(columns.get(c), cells.get(c));
    }
    out.write(separator + JsonText.of(row));
    separator = ",\n";
  }

  @Override
  public void finish(List<Notice> notices) throws IOException {
    String keysAndClosingBrace = JsonText.of(NoticeJson.addTo(Json.object(), notices)).substring(1);
    out.write("]," + keysAndClosingBrace + "\n");
  }
}
