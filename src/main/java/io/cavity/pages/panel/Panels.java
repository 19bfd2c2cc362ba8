package io.cavity.pages.panel;

import io.cavity.evaluation.Evaluation;
import io.cavity.model.Relevance;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.Scores;
import java.util.List;
import java.util.Optional;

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
  }

  /** What the model is, to start a title, such as "A classifier". */
  String noun();

  /** What the label holds, in a few words. */
  String label();

  /** Adds the target's own numbers to a table of name, value and status. */
  void settings(Page page, TextTable table);

  /** How well a fit does, in short. Its own check comes first, and a test last. */
  void summary(Page page, List<Check> checks);

  /** The same at length, with a lead for the page. */
  void report(Page page, List<Check> checks, Optional<Table> training);

  /** A sentence on the Monte Carlo error of a test's answers. */
  String samplingError(Scores test);

  /** The columns by how far shuffling each moves the answers, the furthest first. */
  List<Relevance> sensitivity();

  /** The training rows whose labels are least believable. */
  void suspects(Page page, Check own, int most, Optional<Table> training);

  /** The figures of a test, beside those of training. */
  void scores(Page page, Scores test, String source);

  /** The figures of a cross-validation, with a remark below them. */
  void scores(Page page, Evaluation result, String remark);

  /** Where a test's predictions go wrong, with a lead for the page. */
  void mistakes(Page page, Scores test);

  void mistakes(Page page, Evaluation result);

  /** Each held-out row's label, answers and weight, for {@code --rows}. */
  List<Answers.Column> columns(Scores heldOut);

  List<Answers.Column> columns(Evaluation result);

  /** Each training row's cavity and site, in every field. */
  List<Answers.Column> sites();
}
