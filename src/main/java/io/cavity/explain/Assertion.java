package io.cavity.explain;

import io.cavity.io.Json;

/** What a model says of one row, and the words in which its reasons are given. */
public interface Assertion {
  /** The answer, such as a class. */
  String predicted();

  /** What the contributions add up to, such as "log odds". */
  String unit();

  /** The same in full, such as "log odds of Yes". */
  String score();

  /** A sentence on how to read the unit, after a space; or nothing. */
  default String hint() {
    return "";
  }

  /** A score, or a contribution to one, as people read it. */
  String spell(double value);

  /** The keys that programs get beside the contributions. */
  Json.Fields json();

  /** A sentence that sets the answer beside those of other rows, whose mean score is the base. */
  String opening(double base);

  /** What is raised and lowered, such as "chance". */
  String noun();

  /** The sign of the contributions that speak for the answer. */
  int side(double base);

  /** Smaller contributions are nothing to a reader. */
  double leastReason();
}
