package io.cavity.model.time;

import io.cavity.Notice;
import io.cavity.inference.online.OnlineFields;
import io.cavity.likelihood.Outcome;
import io.cavity.model.number.Quantities;
import io.cavity.model.number.RunningWidth;
import io.cavity.model.number.Suspect;
import io.cavity.table.Encoding;
import io.cavity.targets.Head;
import io.cavity.targets.RowName;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Truth;
import java.util.List;
import java.util.function.Supplier;

/** A time in a stream. The warp, the noise and the horizons stay as its first rows set them. */
final class RunningTimes implements RunningHead {
  private final TimeHead head;
  private final RunningWidth width;
  private final double[] table;
  private TimeSums own;
  private TimeSums guessed;
  private List<Suspect> suspects;

  RunningTimes(TimeHead head, TimeScores earlier, OnlineFields online) {
    this.head = head;
    width = new RunningWidth(head.outcomes(), online);
    own = earlier.totals.own();
    guessed = earlier.totals.guessed();
    suspects = earlier.worst();
    table = earlier.totals.table().clone();
  }

  @Override
  public Lifetimes learn(
      Encoding encoding, double[] inputs, Truth label, double weight, Supplier<RowName> name) {
    Outcome y = Quantities.outcome(label).weighing(weight);
    Lifetimes before = new Lifetimes(width.learn(inputs, y, name));
    own = own.plus(head.tally(before.distribution(0), y));
    guessed = guessed.plus(head.guessing(y));
    table[Pairs.cell(head.cohort().edges(), y, before.fieldMean(0))] += weight;
    head.suspect(name, before.distribution(0), y)
        .forEach(next -> suspects = Suspect.worst(suspects, next));
    return before;
  }

  @Override
  public int rows() {
    return (int) own.get(TimeSums.Sum.ROWS);
  }

  @Override
  public TimeScores scores() {
    return head.of(new TimeScores.Totals(own, guessed, table.clone()), suspects);
  }

  @Override
  public Head snapshot(Encoding encoding, List<Notice> notices) {
    return new TimeHead(width.snapshot(notices), head.cohort());
  }
}
