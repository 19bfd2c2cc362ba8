package io.cavity.pages;

import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.drift.Profile;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.NoticeJson;
import io.cavity.report.RowFormat;
import io.cavity.report.RowWriter;
import io.cavity.table.Encoder;
import io.cavity.table.LineReader;
import io.cavity.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code predict --stream} does. Every line gets one line back at once, which for a bad one
 * holds no prediction.
 */
public final class PredictionStream {
  private final Model model;
  private final RowLayout layout;
  private final boolean isJson;
  private final Writer out;
  private final Consumer<List<Notice>> warnings;
  private final Consumer<Notice> errors;

  /** Each kind of warning is given once for each column. */
  private final Set<List<String>> told = new HashSet<>();

  private final Map<String, Long> blanks = new HashMap<>();
  private List<String> headings = List.of();
  private @Nullable RowWriter writer;
  private Profile seen = Profile.NONE;
  private String source = "";
  private long rows;

  public PredictionStream(
      Model model,
      RowLayout layout,
      boolean isJson,
      Writer out,
      Consumer<List<Notice>> warnings,
      Consumer<Notice> errors) {
    this.model = model;
    this.layout = layout;
    this.isJson = isJson;
    this.out = out;
    this.warnings = warnings;
    this.errors = errors;
  }

  /**
   * Until the lines end. Returns how many were bad; but a first line that is bad ends it, since it
   * says what the columns are.
   */
  public long answer(LineReader lines) throws IOException {
    warn(PredictionRows.prepare(model, layout));
    model.predictEncoded(
        new double[1][model.encoding().width()]); // factors before the first line comes
    long bad = 0;
    while (true) {
      Optional<Table> line = Optional.empty();
      try {
        line = lines.next();
        if (line.isEmpty()) {
          warn(lines.lastNotices());
          warnOfDrift();
          return bad;
        }
        answer(line.get());
      } catch (InputException e) {
        if (headings.isEmpty()) {
          throw e;
        }
        bad++;
        refuse(e.notice(), line);
      }
      out.flush();
    }
  }

  private void answer(Table line) throws IOException {
    Encoder encoder = model.encoding().encoder();
    Model.Predicted predicted = model.predict(line, encoder);
    List<RowLayout.Output> outputs = layout.outputs(model, predicted, rows);
    if (writer == null) {
      headings = outputs.stream().map(output -> output.column().heading()).toList();
      source = line.source();
      RowFormat format = isJson ? RowFormat.JSON_LINES : RowFormat.CSV;
      writer = format.to(out).open(outputs.stream().map(RowLayout.Output::type).toList());
      writer.finish();
    }
    warn(predicted.answers().notices());
    if (line.rowCount() > 0) {
      write(outputs.stream().map(output -> output.cell(0)).toList());
      seen = seen.plus(predicted.inputs(), model.encoding().width());
      encoder.blanks().forEach((column, count) -> blanks.merge(column, count, Long::sum));
      if (seen.rows() >= 64 && Long.bitCount((long) seen.rows()) == 1) {
        warnOfDrift();
      }
    }
  }

  /** The answer keeps what names the row, if the line could be cut into its cells. */
  private void refuse(Notice error, Optional<Table> line) throws IOException {
    errors.accept(error);
    Json.Fields known = Json.object().put("row", rows + 1.0);
    line.ifPresent(
        table ->
            Stream.concat(layout.id().stream(), layout.kept().stream())
                .map(table::column)
                .forEach(column -> known.put(column, table.text(0, column))));
    if (isJson) {
      rows++;
      out.write(JsonText.of(known.put("error", NoticeJson.of(error))) + "\n");
    } else {
      write(
          headings.stream().map(heading -> known.find(heading).orElse(new Json.Text(""))).toList());
    }
  }

  private void write(List<Json> cells) throws IOException {
    rows++;
    Objects.requireNonNull(writer).row(cells);
    writer.finish();
  }

  private void warnOfDrift() {
    warn(model.familiarity().drift(source, seen, blanks).notice().stream().toList());
  }

  private void warn(List<Notice> notices) {
    warnings.accept(
        notices.stream()
            .filter(notice -> told.add(List.of(notice.code().toString(), notice.place().column())))
            .toList());
  }
}
