package io.cavity.io;

/** A column of a table that is written for programs. */
public record OutputColumn(String name, Kind kind) {
  /** What its cells are. */
  public enum Kind {
    TEXT,
    WHOLE,
    REAL
  }
}
