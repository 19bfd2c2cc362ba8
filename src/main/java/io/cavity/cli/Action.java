package io.cavity.cli;

import java.io.IOException;

/** A subcommand, once its options are filled in. */
interface Action {
  void run() throws IOException;
}
