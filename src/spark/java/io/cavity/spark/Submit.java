package io.cavity.spark;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.model.Origin;
import io.cavity.report.TextTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point for spark-submit, with the command line's exit statuses. */
@Command(
    name = "spark-submit cavity-spark.jar",
    description = "Bayesian mean-field classification on Apache Spark.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class Submit {
  private static final int DONE = 0;
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;
  private static final int NO_CONVERGENCE = 3;

  /** Spark's names for data that it cannot read. */
  private static final String BAD_DATA =
      "MALFORMED_(CSV_)?RECORD.*|PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|.*CANNOT_READ_FILE_FOOTER|INVALID_DELIMITER_VALUE.*";

  /** A subcommand, once its options are filled in. */
  interface Job {
    /** Refuses what it can before Spark starts. */
    default void check() {}

    /** Returns the warnings. */
    List<String> run(SparkSession spark) throws IOException;
  }

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print a stack trace with an error.")
  boolean debug;

  private Submit() {}

  public static void main(String[] args) {
    int status = run(args);
    SparkSession.getDefaultSession().foreach(Submit::stopped);
    if (status != DONE) { // YARN takes any call of exit as a failure
      System.exit(status);
    }
  }

  private static SparkSession stopped(SparkSession spark) {
    spark.stop();
    return spark;
  }

  static int run(String... args) {
    Submit submit = new Submit();
    CommandLine line =
        new CommandLine(submit)
            .addSubcommand(new CommandLine(FitCommand.spec()))
            .addSubcommand(new PredictCommand())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false);
    line.getCommandSpec().version("cavity " + Origin.currentVersion());
    try {
      CommandLine.ParseResult parsed = line.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return DONE;
      }
      if (!parsed.hasSubcommand()) {
        line.usage(System.err);
        return BAD_INPUT;
      }
      Job job = (Job) parsed.subcommand().commandSpec().userObject();
      job.check();
      SparkSession spark = SparkSession.builder().getOrCreate();
      job.run(spark).forEach(warning -> say("warning: " + warning));
      return DONE;
    } catch (Exception e) {
      int status = report(e);
      if (submit.debug) {
        e.printStackTrace(System.err);
      }
      return status;
    }
  }

  private static int report(Exception failure) {
    Optional<InputException> refusal = ClusterFit.cause(failure, InputException.class);
    if (refusal.isPresent() || failure instanceof ParameterException) {
      say("error: " + (refusal.isPresent() ? refusal.get() : failure).getMessage());
      return BAD_INPUT;
    }
    if (failure instanceof ConvergenceException) {
      say("error: " + failure.getMessage());
      return NO_CONVERGENCE;
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage());
      if ((cause instanceof SparkThrowable known
              && String.valueOf(known.getCondition()).matches(BAD_DATA))
          || message.startsWith("CSV header does not conform")) {
        say(
            "error: Spark cannot read the data. Check --format, --delimiter and --multi-line, and that every row and file has the same columns.\n"
                + message.lines().findFirst().orElse(""));
        return BAD_INPUT;
      }
    }
    say("error: " + failure + "\nRun again with --debug to see where.");
    return FAILED;
  }

  private static void say(String text) {
    text.lines().forEach(line -> System.err.println(TextTable.printable(line)));
  }
}
