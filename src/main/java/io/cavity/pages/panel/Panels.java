package io.cavity.pages.panel;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Gap;
import io.cavity.explain.Explainer;
import io.cavity.model.Relevance;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import io.cavity.tuning.Hyperparameter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The parts of pages that depend on a model's kind of target. Each adds its own keys to the JSON.
 */
public interface Panels {
  /**
   * A model's predictions of rows whose labels it had not seen.
   *
   * @param name for people, such as "leave-one-out"
   * @param key for the JSON
   * @param byRows whether the JSON has what needs each row. It must not where saving loses them.
   */
  record Check(String name, String key, Scores scores, boolean byRows) {
    public static final String TEST = "test";

    /** The test, or else the model's own check. */
    public static Check strictest(List<Check> checks) {
      Check last = checks.get(checks.size() - 1);
      return last.key.equals(TEST) ? last : checks.get(0);
    }
  }

  /** What the model is, such as "classifier". */
  String noun();

  /** What the label holds, in a few words. */
  String label();

  /** Whether the settings list this value for people. Programs get them all. */
  default boolean lists(Hyperparameter value) {
    return true;
  }

  /** Adds the target's own numbers to a table of name, value and status. */
  default void settings(Page page, TextTable table) {}

  /**
   * How well a fit does beside guessing, which opens its page. Its own check comes first, and a
   * test last.
   */
  void summary(Page page, List<Check> checks);

  /** Where it goes wrong, in short. */
  default void breakdown(Page page, List<Check> checks) {}

  /** The same at length, with a lead for the page. */
  void report(Page page, List<Check> checks, Optional<Table> training);

  /** A sentence on the Monte Carlo error of a test's answers. */
  String samplingError(Scores test);

  /** The columns by how far shuffling each moves the answers, the furthest first. */
  List<Relevance> sensitivity();

  /** The training rows whose labels are least believable. */
  default void suspects(Page page, Check own, int most, Optional<Table> training) {}

  /** The figures of a test, beside those of training. */
  void scores(Page page, Scores test, String source);

  /** Those that a cross-validation lists. */
  List<HeldOut.Measure> measures();

  /** One of them for guessing these rows, if it is known. */
  default OptionalDouble baseline(HeldOut.Measure measure, Scores scores) {
    return OptionalDouble.empty();
  }

  /** Where predictions go wrong, with a lead for the page. */
  default void mistakes(Page page, Scores test) {}

  /** The same, after a word on the measures. */
  default void mistakes(Page page, Evaluation result) {}

  /** Adds to a forecast's row the error, once it is so many times today's. */
  default void forecast(Grid.Row row, double ratio) {}

  /** Adds to an entry's row, for programs, how far its answers are from the exact ones. */
  default void gap(Grid.Row row, Gap gap) {}

  /** How far the entries' answers are from each other, and from the exact ones. */
  default void agreement(Page page, Comparison result) {}

  /** What gives the effects of columns, and the reasons for a row. */
  Explainer explainer();

  /** For one who is labelling rows: a sentence on the labels so far, of which there are some. */
  String standing();

  /** And the answer for the first of these rows, once the model can guess. */
  default Optional<String> guess(Answers answers) {
    return Optional.empty();
  }
}
