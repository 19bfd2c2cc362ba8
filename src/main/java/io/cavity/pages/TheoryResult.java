package io.cavity.pages;

import io.cavity.Notice;
import java.util.List;

/** What a theory gives a program: the result to show, and what went wrong in it. */
public record TheoryResult(Shown shown) {
  public List<String> warnings() {
    return notices().stream().map(Notice::text).toList();
  }

  /** The warnings with their codes. */
  public List<Notice> notices() {
    return shown.page().notices();
  }

  /** Where an equation or a simulation did not converge, such as "alpha 2". */
  public List<String> failures() {
    return shown.page().failures();
  }
}
