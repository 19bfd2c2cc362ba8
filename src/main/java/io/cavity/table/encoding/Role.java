package io.cavity.table.encoding;

/** What the user has made a column that is neither the label nor an input. */
public enum Role {
  ID("the id", "{id}"),
  IGNORED("ignored", "{ignore}"),
  WEIGHT("the weight", "{weight}"),
  GROUP("the group", "{group}"),
  TIME("the time", "{time}"),
  EVENT("the event", "{event}");

  /** Model files hold this, so it can never change. */
  private final String phrase;

  public final String setting;

  Role(String phrase, String setting) {
    this.phrase = phrase;
    this.setting = setting;
  }

  @Override
  public String toString() {
    return phrase;
  }
}
