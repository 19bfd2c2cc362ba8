package io.cavity;

import org.jspecify.annotations.Nullable;

/**
 * The equations were not solved to the tolerance asked for, so there is no result. The message says
 * what to try. The command line exits with status 3.
 */
public final class ConvergenceException extends RuntimeException {
  private final Notice notice;

  /** As {@link Notice#of}. */
  public ConvergenceException(Code code, String template, @Nullable Object... arguments) {
    super(Notice.of(code, template, arguments).text());
    this.notice = Notice.of(code, template, arguments);
  }

  /** The message with its code and settings. */
  public Notice notice() {
    return notice;
  }
}
