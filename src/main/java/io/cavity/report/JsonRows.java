package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.NoticeJson;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** JSON whose rows are written as they come. */
final class JsonRows implements RowWriter {
  enum Form {
    /** One object, with the notices after the rows. */
    PRINTED,
    /** The same, with notices that others may read. */
    FILE,
    /** An object for each row, and no notices. */
    LINES
  }

  private final Writer out;
  private final List<String> columns;
  private final Form form;
  private String separator = "\n";

  JsonRows(Writer out, List<String> columns, Form form) throws IOException {
    this.out = out;
    this.columns = columns;
    this.form = form;
    out.write(form == Form.LINES ? "" : "{\"rows\":[");
  }

  @Override
  public void row(List<Json> cells) throws IOException {
    Json.Fields row = Json.object();
    for (int c = 0; c < columns.size(); c++) {
      row.put(columns.get(c), cells.get(c));
    }
    out.write(form == Form.LINES ? JsonText.of(row) + "\n" : separator + JsonText.of(row));
    separator = ",\n";
  }

  @Override
  public void finish(List<Notice> notices) throws IOException {
    if (form == Form.LINES) {
      return;
    }
    List<Notice> shown =
        form == Form.FILE ? notices.stream().map(Notice::withoutFolders).toList() : notices;
    String keysAndClosingBrace = JsonText.of(NoticeJson.addTo(Json.object(), shown)).substring(1);
    out.write("]," + keysAndClosingBrace + "\n");
  }
}
