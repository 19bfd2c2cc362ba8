package io.cavity.model;

import io.cavity.file.ModelFile;
import io.cavity.fit.Learner;
import io.cavity.fit.Model;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Estimates;
import io.cavity.model.number.NumberHead;
import io.cavity.model.number.NumberTarget;
import io.cavity.option.Settings;
import io.cavity.table.Table;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A fitted model of a number. It is immutable and safe across threads. */
public final class Regressor extends Fitted<Regressor, Estimates, Errors> {
  Regressor(Model model) {
    super(model, Estimates.class, Errors.class);
  }

  /** Empty unless it is a model of a number. */
  public static Optional<Regressor> of(Model model) {
    return Optional.of(model).filter(m -> m.target() instanceof NumberTarget).map(Regressor::new);
  }

  /** Opens a model file, to run on all cores. */
  public static Regressor load(Path file) {
    return opened(file.toString(), Models.load(file, Settings.NONE));
  }

  /** The back end and the threads change how fast the model answers, and not its answers. */
  public static Regressor load(Path file, Backend backend, int threads) {
    return opened(
        file.toString(), ModelFile.read(file, Algebra.of(backend, threads), Kinds::reader));
  }

  /** Reads a model file's bytes. Messages call it by this name. */
  public static Regressor read(InputStream in, String name, Backend backend, int threads) {
    return opened(name, Kinds.read(in, name, backend, threads));
  }

  private static Regressor opened(String file, Model model) {
    return of(model).orElseThrow(() -> Kinds.otherKind(file, model, "Regressor"));
  }

  /** A learner that goes on from a model that keeps no rows, as if it had never stopped. */
  public Online learner() {
    return new Online(Learner.after(model()));
  }

  /**
   * The c that multiplies every predicted variance. It is 1 unless many values were tuned, as under
   * the default kernel.
   */
  public double calibration() {
    return ((NumberHead) model().head()).outcomes().factor();
  }

  /** Whether the noise differs from row to row. */
  public boolean hasNoiseField() {
    return model().noiseField().isPresent();
  }

  /** The columns by how far shuffling each moves the field, the furthest first. It needs no ARD. */
  public List<Relevance> sensitivity() {
    return Relevance.byShuffling(model());
  }

  /** Learns one example at a time, in memory bounded by the basis. It is not thread-safe. */
  public static final class Online {
    private final Learner learner;

    private Online(Learner learner) {
      this.learner = learner;
    }

    /**
     * Learns one row of numbers, which stand for the training table's columns in order.
     *
     * @return the row as it was predicted before its label was learnt
     */
    public Estimates learn(double[] row, double label) {
      return (Estimates) learner.learn(row, cell(label));
    }

    /** Learns the rows that have a label, in order. If a cell cannot be read, no row is learnt. */
    public void learn(Table rows) {
      learner.learn(rows);
    }

    /** Of each row so far, as predicted before its label was learnt. */
    public Errors runningError() {
      return (Errors) learner.runningError();
    }

    /** The model as it is now. It costs a copy of O(M²) numbers. */
    public Regressor snapshot() {
      return new Regressor(learner.snapshot());
    }
  }

  /** A label as a table has it. NaN is a missing one. */
  static String cell(double label) {
    return Double.isNaN(label) ? "" : Double.toString(label);
  }

  @Override
  Regressor around(Model other) {
    return new Regressor(other);
  }
}
