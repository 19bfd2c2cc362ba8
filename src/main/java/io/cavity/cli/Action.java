package io.cavity.cli;

import java.io.IOException;

/** A subcommand, once its options are filled in. */
public interface Action {
  void run(Console console) throws IOException;
}
