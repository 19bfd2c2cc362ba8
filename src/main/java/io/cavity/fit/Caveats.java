package io.cavity.fit;

import io.cavity.Notice;
import java.util.Optional;

/** What a fit's leave-one-out figures must be read with. */
final class Caveats {
  /** With fewer rows, nobody expects a model to beat guessing. */
  private static final int LEAST_ROWS = 20;

  /** Beyond this the other dense methods' leave-one-out costs too much to ask for unbidden. */
  private static final int MOST_ROWS_UNLESS_FREE = 1000;

  private Caveats() {}

  static Optional<Notice> of(Model model, int rows) {
    boolean isFree = model.origin().method().isFormOfTap() || rows <= MOST_ROWS_UNLESS_FREE;
    return isFree && rows >= LEAST_ROWS
        ? model.head().noSignal(model.selfAssessment())
        : Optional.empty();
  }
}
