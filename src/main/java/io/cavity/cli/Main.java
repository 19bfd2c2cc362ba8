package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.io.FileFailure;
import io.cavity.linalg.Algebra;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code cavity} command. */
@Command(
    name = "cavity",
    description = "Predict a column of a table, with its uncertainty, by a Gaussian process.",
    footer = "cavity fit datasets/pima-train.csv --test datasets/pima-test.csv --out pima.cavity")
public final class Main extends Program {
  private static final List<HelpLayout.Job> JOBS =
      List.of(
          new HelpLayout.Job(
              "Fit and use a model",
              FitCommand.class,
              PredictCommand.class,
              ExplainCommand.class,
              ShowCommand.class),
          new HelpLayout.Job(
              "Check a model", EvaluateCommand.class, ScoreCommand.class, CompareCommand.class),
          new HelpLayout.Job(
              "Add rows and labels",
              UpdateCommand.class,
              QueryCommand.class,
              LabelCommand.class,
              ForecastCommand.class,
              LearningCurveCommand.class),
          new HelpLayout.Job(
              "Research", ReproduceCommand.class, ScanCommand.class, TheoryCommand.class),
          new HelpLayout.Job("Set up", CompletionCommand.class));

  private static final List<Class<?>> COMMANDS =
      JOBS.stream().flatMap(job -> job.commands().stream()).toList();

  Main() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    if (!new File(System.getProperty("user.home")).isAbsolute()) {
      // Java calls the home of an unlisted user "?", and libraries would make a folder of that
      // name.
      System.setProperty(
          "user.home", Objects.requireNonNullElse(System.getenv("HOME"), "/dev/null"));
    }
    if (willCompute(args)) {
      Algebra.loadInBackground();
    }

    PrintWriter err = new PrintWriter(writerOn(FileDescriptor.err), true);
    // The launcher can see whether standard error is a terminal; Java can only guess.
    String told = System.getProperty("cavity.terminal");
    boolean terminal = told == null ? hasConsole() : Boolean.parseBoolean(told);
    System.exit(run(new Console(writerOn(FileDescriptor.out), err, terminal), args));
  }

  /** A guess, made before the options are parsed. A wrong one costs only a little time. */
  private static boolean willCompute(String[] args) {
    String line = String.join(" ", args);
    return args.length > 1
        && !List.of("show", "completion").contains(args[0])
        && !line.contains("ejml");
  }

  /** From JDK 22 to 24 there is a console even in a pipe, so those get no progress bar. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    int jdk = Runtime.version().feature();
    return (jdk < 22 || jdk > 24) && System.console() != null;
  }

  private static Writer writerOn(FileDescriptor descriptor) {
    return new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8);
  }

  static int run(Console console, String... args) {
    Main main = new Main();
    return main.execute(
        main.commandLine(args)
            .setHelpFactory(
                (command, colours) ->
                    new HelpLayout(command, colours, command.parent() == null ? JOBS : List.of())),
        console,
        args);
  }

  /** Reading a command's options takes time, so only the one asked for is added, if it is known. */
  CommandLine commandLine(String... args) {
    CommandLine line = new CommandLine(this);
    COMMANDS.stream()
        .filter(type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
        .filter(type -> type != CompletionCommand.class) // which lists all the others
        .findFirst()
        .ifPresentOrElse(line::addSubcommand, () -> COMMANDS.forEach(line::addSubcommand));
    return line;
  }

  @Override
  protected Failure explain(Throwable failure) {
    String message = failure.getMessage();
    if (failure instanceof ParameterException usage) {
      return Failure.of(BAD_INPUT, Code.USAGE, "%s\n%s", message, hint(usage));
    }
    if (failure instanceof FileFailure file) {
      return new Failure(FAILED, file.notice());
    }
    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      return Failure.of(FAILED, Code.UNWRITABLE_FILE, "Cannot write the output: %s.", message);
    }
    if (failure instanceof OutOfMemoryError) {
      return Failure.of(
          FAILED,
          Code.OUT_OF_MEMORY,
          "Out of memory (%s). Use fewer rows, or a larger heap: CAVITY_JAVA_OPTS=-Xmx8g.",
          message);
    }
    return Failure.of(
        FAILED,
        Code.FAULT,
        "%s\nThis is a fault in Cavity or a plug-in. Run again with {debug} to see where.",
        failure);
  }

  private static String hint(ParameterException usage) {
    List<String> near =
        usage instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String guess = near.isEmpty() ? "" : "Did you mean " + String.join(" or ", near) + "? ";
    return guess + "See '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
  }
}
