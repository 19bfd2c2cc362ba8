package io.cavity.query;

import io.cavity.file.ModelFile;
import io.cavity.io.Claim;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.io.WholeFile;
import io.cavity.report.RowFormat;
import io.cavity.report.RowWriter;
import io.cavity.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The files that follow a {@link Labelling}: the model, and the labelled rows as a table to fit to.
 * One that was there before is replaced only while the labels differ from those at the start, and
 * comes back if they are undone.
 */
public final class LabelResults {
  /**
   * @param before what it held at the start, if it was there
   */
  private record Result(
      Claim claim, Optional<byte[]> before, Function<Labelling, WholeFile.Bytes> content) {}

  private final List<Result> results = new ArrayList<>();
  private final Set<Claim> written = new HashSet<>();
  private final List<Labelling.Answer> atStart;

  /** Writes those that are not there yet, if there are labels. */
  public LabelResults(Optional<Claim> model, Optional<Claim> export, Labelling start)
      throws IOException {
    atStart = labelsOf(start);
    if (export.isPresent()) {
      add(
          export.get(),
          state -> RowFormat.of(export.get().file()).bytes(opener -> writeRows(state, opener)));
    }
    if (model.isPresent()) {
      add(model.get(), state -> WholeFile.utf8(out -> ModelFile.write(out, state.model())));
    }
    save(start);
  }

  private void add(Claim claim, Function<Labelling, WholeFile.Bytes> content) throws IOException {
    Path file = claim.file();
    boolean holdsWork = Files.isRegularFile(file) && Files.size(file) > 0;
    results.add(
        new Result(
            claim, holdsWork ? Optional.of(Files.readAllBytes(file)) : Optional.empty(), content));
  }

  private static List<Labelling.Answer> labelsOf(Labelling state) {
    return state.answers().stream().filter(answer -> !answer.isSkip()).toList();
  }

  /** Those that hold what they did at the start, which is not what these labels give. */
  public List<Path> foreign(Labelling state) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Result result : results) {
      if (isKept(result, state)
          && !Arrays.equals(bytesOf(result, state), result.before.orElseThrow())) {
        files.add(result.claim.file());
      }
    }
    return files;
  }

  private static byte[] bytesOf(Result result, Labelling state) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (state.hasLabels()) {
      result.content.apply(state).writeTo(bytes);
    }
    return bytes.toByteArray();
  }

  private boolean isKept(Result result, Labelling state) {
    return result.before.isPresent() && (labelsOf(state).equals(atStart) || !state.hasLabels());
  }

  public void save(Labelling state) throws IOException {
    for (Result result : results) {
      if (isKept(result, state)) {
        if (written.remove(result.claim)) {
          result.claim.writeBytes(result.before.orElseThrow());
        }
      } else if (state.hasLabels()) {
        result.claim.writeBytes(bytesOf(result, state));
        written.add(result.claim);
      } else if (written.remove(result.claim)) {
        result.claim.delete();
      }
    }
  }

  private static void writeRows(Labelling state, RowWriter.Opener opener) throws IOException {
    Table table = state.table();
    String label = state.encoding().labelColumn();
    List<String> columns = new ArrayList<>(table.columnNames());
    columns.removeIf(name -> name.equals(label) || state.ignores(name));
    columns.add(label);
    RowWriter lines =
        opener.open(
            columns.stream().map(name -> new OutputColumn(name, OutputColumn.Kind.TEXT)).toList());
    for (int i = 0; i < table.rowCount(); i++) {
      int row = i;
      if (!table.text(row, label).isEmpty()) {
        lines.row(
            columns.stream().<Json>map(name -> new Json.Text(table.text(row, name))).toList());
      }
    }
    lines.finish();
  }
}
