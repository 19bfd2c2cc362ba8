package io.cavity.model.number;

import io.cavity.Notice;
import io.cavity.inference.online.OnlineFields;
import io.cavity.likelihood.Outcome;
import io.cavity.table.Encoding;
import io.cavity.targets.RowName;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Truth;
import java.util.List;
import java.util.function.Supplier;

/** A number in a stream, with its running errors. */
final class RunningNumbers implements RunningHead {
  private final NumberHead head;
  private final RunningWidth width;
  private Totals totals;
  private Totals guessed;
  private List<Suspect> suspects;

  RunningNumbers(NumberHead head, Errors earlier, OnlineFields online) {
    this.head = head;
    width = new RunningWidth(head.outcomes(), online);
    totals = earlier.totals;
    guessed = earlier.guessed;
    suspects = earlier.worst();
  }

  @Override
  public Estimates learn(
      Encoding encoding, double[] inputs, Truth label, double weight, Supplier<RowName> name) {
    Outcome y = Quantities.outcome(label);
    Estimates before = width.learn(inputs, y.weighing(weight), name);
    totals = totals.plus(Miss.of(before.distribution(0), y), weight);
    guessed = guessed.plus(head.guess().miss(y), weight);
    Suspect.of(name, y.low(), before.distribution(0))
        .forEach(next -> suspects = Suspect.worst(suspects, next));
    return before;
  }

  @Override
  public int rows() {
    return scores().rows();
  }

  @Override
  public Errors scores() {
    return new Errors(totals, guessed, suspects);
  }

  @Override
  public NumberHead snapshot(Encoding encoding, List<Notice> notices) {
    return new NumberHead(width.snapshot(notices), head.guess());
  }
}
