package io.cavity.pages.panel;

import io.cavity.fit.Model;

/** How a model has predicted its own training rows honestly, and the words for that. */
public enum SelfCheck {
  LEAVE_ONE_OUT(
      "leave-one-out", "Leave-one-out predicts each training row as if it had been left out."),
  LEAVE_GROUP_OUT(
      "leave-group-out",
      "Leave-group-out predicts each training row as if its whole group had been left out. The standard error is over the groups."),
  RUNNING(
      "running",
      "The running error predicts each row before its label is learnt, so it includes the poor start.");

  public final String words;
  private final String caveat;

  SelfCheck(String words, String caveat) {
    this.words = words;
    this.caveat = caveat;
  }

  public static SelfCheck of(Model model) {
    if (model.origin().method().streams()) {
      return RUNNING;
    }
    return model.encoding().groupColumn().isPresent() ? LEAVE_GROUP_OUT : LEAVE_ONE_OUT;
  }

  /** What the model's own check is, in a sentence or two. */
  public static String caveatOf(Model model) {
    boolean hasParts =
        model.hyperparameters().validation().filter(v -> !v.parts().isEmpty()).isPresent();
    return of(model).caveat
        + (hasParts && of(model) != RUNNING
            ? " The values that predict a row were tuned without it too."
            : "");
  }

  /** For a page that sets the estimate beside others. */
  public static final String LOO =
      "LOO is the built-in leave-one-out estimate. Where many values are tuned, as under the default kernel, each row is predicted at values that were tuned without it. A plain kernel keeps the papers' estimate, at its few tuned values.";

  /** In a heading, and in lower case as a key of the JSON. */
  public String brief() {
    return this == RUNNING ? words : "LOO";
  }
}
