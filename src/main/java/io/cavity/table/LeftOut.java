package io.cavity.table;

import java.util.Arrays;

/** A column of the training table that is not an input, and a phrase that says why. */
public record LeftOut(String column, String reason) {
  /** Internal: why a column is left out. Model files hold its phrase, which can never change. */
  public enum Cause {
    DECLARED_ID("the id"),
    IGNORED("ignored"),
    WEIGHT("the weight"),
    GROUP("the group"),
    TIME("the time"),
    EMPTY("empty"),
    CONSTANT("constant"),
    FREE_TEXT("free text"),
    RUNNING_NUMBER("a running number"),
    FRAME_INDEX("the index of a pandas frame"),
    UNIQUE_TEXT("text that differs in every row"),
    NEARLY_UNIQUE_TEXT("text that differs in nearly every row"),
    ADDRESSES("a list of e-mail addresses"),
    OTHER("");

    private final String phrase;

    Cause(String phrase) {
      this.phrase = phrase;
    }

    public LeftOut of(String column) {
      return new LeftOut(column, phrase);
    }
  }

  /** Internal: the reason, for programs. */
  public Cause cause() {
    return Arrays.stream(Cause.values())
        .filter(cause -> cause.phrase.equals(reason))
        .findAny()
        .orElse(Cause.OTHER);
  }
}
