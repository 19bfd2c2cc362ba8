package io.cavity.cli;

import java.io.PrintWriter;
import java.io.Writer;

/** Fits classes and a number, so that the launcher can archive the code that those need. */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes the folder of Cavity's datasets. */
  public static void main(String[] args) {
    Console quiet = new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter()), false);
    String classes = args[0] + "/pima-train.csv";
    Main.run(quiet, "fit", classes, "--test", args[0] + "/pima-test.csv", "--out", "/dev/null");
    Main.run(quiet, "fit", args[0] + "/wisconsin.csv", "--tune", "none", "--json");
    System.exit(Main.run(quiet, "fit", args[0] + "/mcycle.csv", "--json"));
  }
}
