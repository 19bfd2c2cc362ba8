package io.cavity.table;

/** The former name of {@link io.cavity.table.encoding.Feature}. */
public interface Feature {
  enum Type {
    NUMBER,
    CATEGORY,
    BOOLEAN,
    DATE
  }

  String column();
}
