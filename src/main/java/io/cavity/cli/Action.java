package io.cavity.cli;

import java.io.IOException;

/** A subcommand, once its options are filled in. */
public interface Action {
  /** Fills in the paths whose defaults depend on others, so that they are checked too. */
  default void settlePaths() throws IOException {}

  void run(Console console) throws IOException;
}
