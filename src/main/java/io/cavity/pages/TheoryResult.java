package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Noticed;
import java.util.List;

/** What a theory gives a program: the result to show, and what went wrong in it. */
public record TheoryResult(Shown shown) implements Noticed {

  @Override
  public List<Notice> notices() {
    return shown.page().notices();
  }

  /** Where an equation or a simulation did not converge, such as "alpha 2". */
  public List<String> failures() {
    return shown.page().failures();
  }
}
