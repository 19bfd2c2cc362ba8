package io.cavity;

import org.jspecify.annotations.Nullable;

/**
 * The data, a file or a setting cannot be used. The message gives the cause, the place and what to
 * do, and is fit to show to a user. The command line exits with status 2.
 */
public final class InputException extends IllegalArgumentException {
  private final Notice notice;

  /** As {@link Notice#of}. */
  public InputException(Code code, String template, @Nullable Object... arguments) {
    this(Notice.of(code, template, arguments), null);
  }

  public InputException(Notice notice, @Nullable Throwable cause) {
    super(notice.text(), cause);
    this.notice = notice;
  }

  /** The message with its code, place and settings. */
  public Notice notice() {
    return notice;
  }
}
