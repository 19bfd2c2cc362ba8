package io.cavity.model;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Estimates;
import io.cavity.model.number.NumberTarget;
import io.cavity.option.Settings;
import io.cavity.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A fitted model of a number. It is immutable and safe across threads. */
public final class Regressor implements Model.Holder, Noticed {
  private final Model model;

  Regressor(Model model) {
    this.model = model;
  }

  /** The model as a regressor, if its label is a number. */
  public static Optional<Regressor> of(Model model) {
    return Optional.of(model).filter(m -> m.target() instanceof NumberTarget).map(Regressor::new);
  }

  /** Opens a model file, to run on all cores. */
  public static Regressor load(Path file) {
    Model model = Models.load(file, Settings.NONE);
    return of(model).orElseThrow(() -> Kinds.otherKind(file.toString(), model, "Regressor"));
  }

  /** Writes the file whole or not at all, and no more readable than the files it came from. */
  public void save(Path file) {
    ModelFile.save(model, file);
  }

  /** Columns match by name. Others, the label among them, are passed over. */
  public Estimates predict(Table table) {
    return (Estimates) model.predict(table);
  }

  /** Predicts the rows that have a label, and compares. */
  public Errors test(Table table) {
    return (Errors) model.test(table);
  }

  /** Each training row as predicted without it or its group; online, before it was learnt. */
  public Errors selfAssessment() {
    return (Errors) model.selfAssessment();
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
