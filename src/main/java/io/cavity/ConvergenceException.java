package io.cavity;

/**
 * The equations were not solved to the tolerance asked for, so there is no result. The message says
 * what to try. The command line exits with status 3.
 */
public final class ConvergenceException extends RuntimeException {
  public ConvergenceException(String message) {
    super(message);
  }
}
