package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.evaluation.Evaluation;
import io.cavity.fit.Kept;
import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.io.OutputColumn;
import io.cavity.io.WholeFile;
import io.cavity.numerics.Vectors;
import io.cavity.report.RowFormat;
import io.cavity.report.RowWriter;
import io.cavity.targets.Answers.Column;
import io.cavity.targets.HeldOut;
import io.cavity.targets.RowName;
import io.cavity.targets.Scores;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes what {@code --rows} does: a line of CSV for each row that was predicted without its label.
 */
public final class HeldOutRows {
  private final List<Column> columns = new ArrayList<>();
  private final List<RowName> names;

  private HeldOutRows(List<RowName> names, List<Column> answers) {
    this.names = names;
    columns.add(Column.ofWholes("row", i -> names.get(i).number()));
    if (names.stream().anyMatch(name -> name.id().isPresent())) {
      columns.add(Column.ofTexts("id", i -> names.get(i).id().orElse("")));
    }
    columns.addAll(answers);
  }

  /** Of a model's test. */
  public static HeldOutRows of(Model model, Scores test) {
    return new HeldOutRows(
        IntStream.range(0, test.rows()).mapToObj(test::name).toList(),
        Evaluation.heldOut(model, test).columns());
  }

  /**
   * Of a fit's leave-one-out estimate, with each row's cavity and site. A sparse model has these
   * only until it is saved.
   */
  public static HeldOutRows of(Model model) {
    return withSites(model, model.selfAssessment());
  }

  /** The same of any estimate from the training rows, such as {@link Model#atTunedValues}. */
  public static HeldOutRows withSites(Model model, Scores own) {
    if (!own.hasRows()) {
      throw notKept();
    }
    HeldOutRows rows = of(model, own);
    List<Fields> fields = own.predictions().fields();
    List<Kept.FieldSites> sites = model.kept().sites().orElseThrow(HeldOutRows::notKept);
    for (int k = 0; k < fields.size(); k++) {
      String suffix = fields.size() == 1 ? "" : "_" + model.target().fields().get(k);
      rows.add("cavity_mean" + suffix, fields.get(k).means());
      rows.add("cavity_variance" + suffix, fields.get(k).variances());
      rows.add("site_precision" + suffix, sites.get(k).precisions());
      rows.add("weight" + suffix, sites.get(k).forces());
    }
    return rows;
  }

  private void add(String heading, double[] values) {
    columns.add(Column.ofNumbers(heading, i -> values[i]));
  }

  public static InputException notKept() {
    return new InputException(
        Code.METHOD_CANNOT,
        "An online model, or a sparse one that was read from a file, keeps only the totals of its held-out predictions, and not each row's. Cross-validate, or use another {method}.");
  }

  /** Of a cross-validation, with each row's fold. A row has a line for each repeat. */
  public static HeldOutRows of(Evaluation result) {
    HeldOutRows rows = new HeldOutRows(result.names(), result.all().columns());
    List<HeldOut> all = result.repeats().stream().flatMap(List::stream).toList();
    int[] parts =
        IntStream.range(0, all.size())
            .flatMap(k -> IntStream.range(0, all.get(k).summary().rows()).map(row -> k))
            .toArray();
    int folds = result.repeats().get(0).size();
    rows.columns.add(Column.ofWholes("fold", i -> 1 + parts[i] % folds));
    if (result.repeats().size() > 1) {
      rows.columns.add(Column.ofWholes("repeat", i -> 1 + Math.floorDiv(parts[i], folds)));
    }
    return rows;
  }

  /** In the table's order. The writer stays open. */
  public void write(Writer out) throws IOException {
    write(out, RowFormat.CSV);
  }

  /** The same in any format that is text. */
  public void write(Writer out, RowFormat format) throws IOException {
    writeTo(format.to(out));
  }

  private void writeTo(RowWriter.Opener opener) throws IOException {
    RowWriter lines =
        opener.open(columns.stream().map(c -> new OutputColumn(c.heading(), c.kind())).toList());
    for (int i : Vectors.order(Vectors.of(names.size(), row -> names.get(row).number()))) {
      lines.row(columns.stream().map(column -> column.cell().apply(i)).toList());
    }
    lines.finish();
  }

  /** Writes the file whole or not at all, as CSV unless its name asks for another format. */
  public void save(Path file) {
    WholeFile.writeBytes(file, RowFormat.of(file).bytes(this::writeTo));
  }
}
