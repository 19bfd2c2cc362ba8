package io.cavity.query;

import io.cavity.Notice;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.LabelKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Chooses the encoding for a table of labelled rows, whose model is to query a separate pool. */
public final class PoolEncoding {
  private PoolEncoding() {}

  /**
   * The pool's, unless it is the smaller table or would lose a column that the labelled rows use.
   * Those may be none, or of one class.
   *
   * @param into gets the warnings
   */
  public static Encoding of(Table labelled, Table pool, Schema schema, List<Notice> into) {
    Schema named = schema.label(Encoding.labelOf(labelled, schema));
    Label label = Encoding.labelSoFar(labelled, named, into::add);
    Encoding inputs = inputs(labelled, pool, named.presuming(label.kind()), into);
    return label.kind() == LabelKind.CLASSES ? inputs : inputs.with(label);
  }

  private static Encoding inputs(Table labelled, Table pool, Schema own, List<Notice> into) {
    if (labelled.rowCount() < pool.rowCount()) {
      List<Notice> notices = new ArrayList<>();
      Encoding wide =
          Encoding.ofPool(pool, own.ignore(passedOver(labelled, pool, own)), notices::add);
      List<String> used = wide.features().stream().map(Feature::column).toList();
      if (labelled.rowCount() < 2
          || Encoding.ofPool(labelled, own, ignored -> {}).features().stream()
              .allMatch(
                  feature ->
                      pool.findColumn(feature.column()).filter(used::contains).isPresent())) {
        into.addAll(notices);
        return wide;
      }
    }
    return Encoding.ofPool(labelled, own, into::add);
  }

  /** The pool's columns that are ignored, and those that only it has, but for its id. */
  private static List<String> passedOver(Table labelled, Table pool, Schema schema) {
    Optional<String> id = schema.idColumn().flatMap(pool::findColumn);
    List<String> ignored = new ArrayList<>(schema.ignored());
    ignored.removeIf(name -> pool.findColumn(name).isEmpty());
    pool.columnNames().stream()
        .filter(name -> labelled.findColumn(name).isEmpty() && !id.equals(Optional.of(name)))
        .forEach(ignored::add);
    return ignored;
  }
}
