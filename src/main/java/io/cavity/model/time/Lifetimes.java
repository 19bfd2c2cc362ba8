package io.cavity.model.time;

import io.cavity.Require;
import io.cavity.model.number.Estimates;
import io.cavity.table.cell.Column;
import io.cavity.targets.Asked;
import java.util.ArrayList;
import java.util.List;

/** What a model says of the time until the event at some rows, which count from 0. */
public final class Lifetimes extends Estimates {
  Lifetimes(Estimates times) {
    super(times);
  }

  /** The median, since the mean hangs on times later than any that were seen. */
  @Override
  public double predicted(int row) {
    return median(row);
  }

  /** The chance of no event up to and at this time. It is 1 at 0. */
  public double survival(int row, double time) {
    Require.notNegative("{at}", time);
    return above(row, time);
  }

  @Override
  public List<Column> columns(Asked asked) {
    asked.refuse("a time", "{above}");
    List<Column> all = new ArrayList<>(List.of(Column.ofNumbers("predicted", this::predicted)));
    for (double time : asked.at()) {
      all.add(Column.ofNumbers("survival_" + Asked.spelt(time), row -> survival(row, time)));
    }
    all.addAll(quantileColumns(asked));
    return all;
  }
}
