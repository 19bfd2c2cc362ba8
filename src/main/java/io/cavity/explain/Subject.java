package io.cavity.explain;

import io.cavity.fit.Model;
import io.cavity.inference.JointField;
import io.cavity.targets.Answers;
import java.util.List;

/** What is explained of one kind of target. Its scores are what the contributions add up to. */
interface Subject {
  /** The mean of what is shown over some rows, with its band. */
  record Level(double mean, double low, double high) {}

  Model model();

  /** How many scores a row has. */
  int scores();

  double score(Answers answers, int row, int k);

  /** Which of a row's scores gets its reasons. */
  int explained(Answers answers, int row);

  /** The words for that score, among typical rows that have these answers. */
  Assertion claim(Answers answers, int row, Answers typical);

  /** The scores whose effects are shown. */
  List<Integer> shown();

  Effect.Scale scale(int k);

  /** For each of those, over rows that have these answers and fields. */
  List<Level> levels(Answers answers, List<JointField> fields);
}
