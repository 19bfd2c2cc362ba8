package io.cavity;

import java.util.List;

/** A result that comes with what its making had to report. The library prints none of it. */
public interface Noticed {
  /** Each with its code, place and settings. */
  List<Notice> notices();

  /** The texts of the {@link #notices}. */
  default List<String> warnings() {
    return notices().stream().map(Notice::text).toList();
  }
}
