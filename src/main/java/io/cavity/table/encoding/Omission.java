package io.cavity.table.encoding;

/**
 * Why a column that has no role is no input. Model files hold the phrase, which can never change.
 */
public enum Omission {
  EMPTY("empty"),
  CONSTANT("constant"),
  FREE_TEXT("free text"),
  IDLE_TEXT("text that says nothing about the label"),

  RUNNING_NUMBER("a running number"),
  FRAME_INDEX("the index of a pandas frame"),
  UNIQUE_TEXT("text that differs in every row"),
  NEARLY_UNIQUE_TEXT("text that differs in nearly every row"),
  REPEATED_ID("a key whose rows share a label"),
  ADDRESSES("a list of e-mail addresses");

  private final String phrase;

  Omission(String phrase) {
    this.phrase = phrase;
  }

  /** Whether the column becomes an input if later rows vary. */
  public boolean isIdle() {
    return this == EMPTY || this == CONSTANT;
  }

  public boolean isUniqueText() {
    return this == UNIQUE_TEXT || this == NEARLY_UNIQUE_TEXT;
  }

  public boolean namesRows() {
    return !isIdle() && this != FREE_TEXT && this != IDLE_TEXT && this != ADDRESSES;
  }

  @Override
  public String toString() {
    return phrase;
  }
}
