package io.cavity.model;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Progress;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.fit.Updating;
import io.cavity.model.time.Lifetimes;
import io.cavity.model.time.TimeScores;
import io.cavity.model.time.TimeTarget;
import io.cavity.option.Settings;
import io.cavity.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A fitted model of the time until an event. It is immutable and safe across threads. */
public final class Survival implements Model.Holder, Noticed {
  private final Model model;

  Survival(Model model) {
    this.model = model;
  }

  /** The model as one of survival, if its label is a time. */
  public static Optional<Survival> of(Model model) {
    return Optional.of(model).filter(m -> m.target() instanceof TimeTarget).map(Survival::new);
  }

  /** Opens a model file, to run on all cores. */
  public static Survival load(Path file) {
    Model model = Models.load(file, Settings.NONE);
    return of(model).orElseThrow(() -> Kinds.otherKind(file.toString(), model, "Survival"));
  }

  /** Writes the file whole or not at all, and no more readable than the files it came from. */
  public void save(Path file) {
    ModelFile.save(model, file);
  }

  /** Columns match by name. Others, the time and the event among them, are passed over. */
  public Lifetimes predict(Table table) {
    return (Lifetimes) model.predict(table);
  }

  /** Predicts the rows that have a time, and compares. It needs the event column too. */
  public TimeScores test(Table table) {
    return (TimeScores) model.test(table);
  }

  /** Each training row as predicted without it or its group; online, before it was learnt. */
  public TimeScores selfAssessment() {
    return (TimeScores) model.selfAssessment();
  }

  /** With these rows too, which need both time and event. See {@link Updating}. */
  public Survival update(Table rows) {
    return new Survival(Updating.update(model, rows, Updating.Retuning.WHEN_GROWN, Progress.NONE));
  }

  @Override
  public Model model() {
    return model;
  }

  /** What the fit had to report. Read these: nothing is printed. */
  @Override
  public List<Notice> notices() {
    return model.notices();
  }
}
