package io.cavity;

/**
 * The data, a file or a setting cannot be used. The message gives the cause, the place and what to
 * do, and is fit to show to a user. The command line exits with status 2.
 */
public final class InputException extends IllegalArgumentException {
  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
