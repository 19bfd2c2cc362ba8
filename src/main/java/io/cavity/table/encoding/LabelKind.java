package io.cavity.table.encoding;

import java.util.Locale;

/** What the column that is to be predicted holds. */
public enum LabelKind {
  CLASSES,
  GRADES,
  NUMBER,
  TIME;

  /** Whether each label is one of a few named values. */
  public boolean hasClasses() {
    return this == CLASSES || this == GRADES;
  }

  /** The name in options, output and model files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
