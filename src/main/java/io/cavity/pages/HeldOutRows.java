package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Scored;
import io.cavity.inference.Fields;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.RowSites;
import io.cavity.numerics.Vectors;
import io.cavity.report.RowWriter;
import io.cavity.target.RowName;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Writes what {@code --rows} does: a line of CSV for each row that was predicted without its label.
 */
public final class HeldOutRows {
  private final List<OutputColumn> headings = new ArrayList<>();
  private final List<IntFunction<Json>> cells = new ArrayList<>();
  private final List<RowName> names;

  private HeldOutRows(Scored scored, List<RowName> names) {
    this.names = names;
    List<Scored.Row> rows = scored.rows();
    whole("row", i -> names.get(i).number());
    if (names.stream().anyMatch(name -> name.id().isPresent())) {
      text("id", i -> names.get(i).id().orElse(""));
    }
    text("label", i -> scored.classes().get(rows.get(i).truth()));
    text("predicted", i -> scored.classes().get(rows.get(i).predicted()));
    IntStream.range(0, scored.classes().size())
        .forEach(k -> number("p_" + scored.classes().get(k), i -> rows.get(i).probability(k)));
    if (rows.stream().anyMatch(row -> row.weight() != 1)) {
      number("row_weight", i -> rows.get(i).weight());
    }
  }

  /** Of a model's test. */
  public static HeldOutRows of(Classifier model, Assessment test) {
    return new HeldOutRows(
        Scored.of(model, test), IntStream.range(0, test.rows()).mapToObj(test::name).toList());
  }

  /**
   * Of a fit's leave-one-out estimate, with each row's cavity and site. A sparse model has these
   * only until it is saved.
   */
  public static HeldOutRows of(Classifier model) {
    if (!model.selfAssessment().hasRows()) {
      throw notKept();
    }
    HeldOutRows rows = of(model, model.selfAssessment());
    List<Fields> fields = model.selfAssessment().predictions().fields();
    List<RowSites> sites = model.sites();
    for (int k = 0; k < fields.size(); k++) {
      String suffix = fields.size() == 1 ? "" : "_" + model.classes().get(k);
      Fields cavities = fields.get(k);
      RowSites own = sites.get(k);
      rows.number("cavity_mean" + suffix, i -> cavities.means()[i]);
      rows.number("cavity_variance" + suffix, i -> cavities.variances()[i]);
      rows.number("site_precision" + suffix, i -> own.precisions()[i]);
      rows.number("weight" + suffix, i -> own.forces()[i]);
    }
    return rows;
  }

  /** Internal. */
  public static InputException notKept() {
    return new InputException(
        Code.METHOD_CANNOT,
        "An online model, or a sparse one that was read from a file, keeps only the totals of its held-out predictions, and not each row's. Cross-validate, or use another {method}.");
  }

  /** Of a cross-validation, with each row's fold. A row has a line for each repeat. */
  public static HeldOutRows of(Evaluation result) {
    HeldOutRows rows = new HeldOutRows(result.pooled(), result.names());
    List<Scored> all = result.repeats().stream().flatMap(List::stream).toList();
    int[] parts =
        IntStream.range(0, all.size())
            .flatMap(part -> all.get(part).rows().stream().mapToInt(row -> part))
            .toArray();
    int folds = result.repeats().get(0).size();
    rows.whole("fold", i -> 1 + parts[i] % folds);
    if (result.repeats().size() > 1) {
      rows.whole("repeat", i -> 1 + Math.floorDiv(parts[i], folds));
    }
    return rows;
  }

  private void text(String heading, IntFunction<String> cell) {
    headings.add(new OutputColumn(heading, OutputColumn.Kind.TEXT));
    cells.add(i -> new Json.Text(cell.apply(i)));
  }

  private void whole(String heading, IntToDoubleFunction cell) {
    add(new OutputColumn(heading, OutputColumn.Kind.WHOLE), cell);
  }

  private void number(String heading, IntToDoubleFunction cell) {
    add(new OutputColumn(heading, OutputColumn.Kind.REAL), cell);
  }

  private void add(OutputColumn heading, IntToDoubleFunction cell) {
    headings.add(heading);
    cells.add(i -> new Json.Numeral(cell.applyAsDouble(i)));
  }

  /** In the table's order. The writer stays open. */
  public void write(Writer out) throws IOException {
    writeTo(RowWriter.Opener.csv(out));
  }

  private void writeTo(RowWriter.Opener opener) throws IOException {
    RowWriter lines = opener.open(headings);
    for (int i : Vectors.order(Vectors.of(names.size(), row -> names.get(row).number()))) {
      lines.row(cells.stream().map(cell -> cell.apply(i)).toList());
    }
    lines.finish();
  }

  /** Writes the file whole or not at all, as CSV unless its name asks for another format. */
  public void save(Path file) {
    RowWriter.save(file, this::writeTo);
  }
}
