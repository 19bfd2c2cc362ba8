package io.cavity.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option that names an output, for {@link OutputFiles}. Every other path is an input. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface Writes {
  Kind value();

  /** What goes into a file. */
  enum Kind {
    MODEL,
    ANSWERS,
    REPORT,
    /** A table, as CSV or Parquet. */
    ROWS,
    /** Anything else that can be made again, such as a chart. */
    RESULT
  }
}
