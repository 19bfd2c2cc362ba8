package io.cavity.table.encoding;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import java.util.function.Consumer;

/** What has been learnt about the column that is to be predicted. Immutable. */
public interface Label {
  /** Starts the template of a {@link Column#notice} about that column. */
  String SUBJECT = "the label, column %s, ";

  /** Each row's label as a number; NaN where it has none. A cell that fits no number is refused. */
  double[] values(Column cells);

  LabelKind kind();

  /** For these {@link #values}, a number from 0 that like labels share; −1 for no label. */
  int[] strata(double[] values);

  /** For each row, whether it has a label, even one that {@link #values} would refuse. */
  boolean[] labelled(Column cells);

  /** Whether a row with this text has no label. */
  boolean isMissing(String text, Missing missing, boolean isText);

  /** Refuses cells that may as well be labels as mean none. */
  void requireRareMarkers(Column cells);

  /** With whatever these further cells add; an equal label if that is nothing. */
  Label grownBy(Column cells, Consumer<Notice> warnings);

  /** The user's rule for spellings, as far as the label shows it. */
  Spellings.Rule spelling();

  Json.Fields addTo(Json.Fields json);
}
