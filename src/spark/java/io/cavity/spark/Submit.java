package io.cavity.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.cli.Console;
import io.cavity.cli.Program;
import java.io.PrintWriter;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import scala.jdk.javaapi.OptionConverters;

/** The entry point for spark-submit, with the command line's exit statuses. */
public final class Submit {
  /** Spark's names for data that it cannot read. The last is a CSV header unlike the first. */
  private static final String BAD_DATA =
      "MALFORMED_(CSV_)?RECORD.*|PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|.*CANNOT_READ_FILE_FOOTER|INVALID_DELIMITER_VALUE.*|_LEGACY_ERROR_TEMP_3241";

  private Submit() {}

  public static void main(String[] args) {
    int status = run(args);
    OptionConverters.toJava(SparkSession.getDefaultSession()).ifPresent(SparkSession::stop);
    if (status != Program.DONE) { // YARN takes any call of exit as a failure
      System.exit(status);
    }
  }

  static int run(String... args) {
    PrintWriter out = new PrintWriter(System.out, false, UTF_8);
    Console console = new Console(out, new PrintWriter(System.err, true, UTF_8), false);
    try {
      ParamSettings.requireSpark4(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    } catch (InputException tooOld) {
      System.err.println("error: " + tooOld.getMessage());
      return Root.REFUSED;
    }
    Root root = new Root();
    return root.execute(new CommandLine(root), console, args);
  }

  @Command(
      name = "spark-submit cavity-spark.jar",
      description = "Bayesian mean-field classification on Apache Spark.",
      subcommands = {FitJob.class, PredictJob.class})
  private static final class Root extends Program {
    static final int REFUSED = BAD_INPUT;

    @Override
    protected Failure explain(Throwable failure) {
      InputException refusal = ExceptionUtils.throwableOfType(failure, InputException.class);
      if (refusal != null) {
        return new Failure(BAD_INPUT, refusal.notice());
      }
      if (failure instanceof ParameterException) {
        return Failure.of(BAD_INPUT, Code.USAGE, "%s", failure.getMessage());
      }
      for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
        if (cause instanceof SparkThrowable known
            && String.valueOf(known.getCondition()).matches(BAD_DATA)) {
          return Failure.of(
              BAD_INPUT,
              Code.DAMAGED_FILE,
              "Spark cannot read the data. Check {format}, {delimiter} and {multi-line}, and that every row and file has the same columns.\n%s",
              String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
        }
      }
      return Failure.of(FAILED, Code.FAULT, "%s\nRun again with {debug} to see where.", failure);
    }
  }
}
