package io.cavity;

import java.util.Locale;

/** What a {@link Notice} is about, as docs/notices.md lists it. Later releases add more. */
public enum Code {
  // Settings
  USAGE,
  BAD_VALUE,
  CONFLICTING_SETTINGS,
  UNUSED_SETTING,
  UNKNOWN_NAME,

  // Files and the machine
  NO_SUCH_FILE,
  UNREADABLE_FILE,
  UNWRITABLE_FILE,
  WOULD_OVERWRITE,
  DAMAGED_FILE,
  NOT_A_MODEL,
  NEWER_MODEL,
  PAST_LIMIT,
  OUT_OF_MEMORY,
  MISSING_LIBRARY,
  SLOW_BACKEND,

  // Tables
  NO_SUCH_COLUMN,
  TOO_FEW_ROWS,
  TOO_FEW_CLASSES,
  UNKNOWN_CLASS,
  LONE_CLASS,
  UNLABELLED_ROWS,
  MISSING_CELLS,
  UNSEEN_CATEGORY,

  // Fitting
  BAD_PLUG_IN,
  INVALID_KERNEL,
  KERNEL_OVERFLOW,
  SINGULAR_KERNEL,
  INSEPARABLE,
  CONTRADICTORY_ROWS,
  NOT_CONVERGED,
  ILL_CONDITIONED,
  TUNING_BLOCKED,
  TUNING_AT_BOUND,
  NOT_TUNED,
  SPARSE_CHOSEN,
  NOISE_LOST,
  NO_CLASS_PRIOR,
  OTHER_ENCODING,

  // Learning and labelling
  METHOD_CANNOT,
  CONTINUED_ONLINE,
  REPEATED_ROWS,
  SORTED_ROWS,
  UNLEARNT_LABELS,
  FORGOTTEN_ROWS,
  POOL_EXHAUSTED,
  BAD_ANSWER,
  CHANGED_FILE,

  // Results
  APPROXIMATE_RESULT,
  NOT_SHOWN,
  FAULT,
  OTHER;

  /** The name in output and model files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
