package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.linalg.Algebra;
import io.cavity.model.Origin;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code cavity} command: it picks the subcommand, and turns failures into exit statuses. */
@Command(
    name = "cavity",
    description = "Bayesian mean-field classification with Gaussian processes.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    footer = {
      "%nExample:",
      "  cavity fit datasets/pima-train.csv --test datasets/pima-test.csv --out pima.cavity"
    })
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int NO_CONVERGENCE = 3;

  private static final List<String> COMMANDS =
      List.of(
          "fit",
          "predict",
          "show",
          "evaluate",
          "compare",
          "update",
          "query",
          "label",
          "learning-curve",
          "reproduce",
          "theory",
          "completion");

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print a stack trace with an error.")
  boolean debug;

  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    if (willCompute(args)) {
      Algebra.loadInBackground();
    }
    Writer out = new BufferedWriter(writerOn(FileDescriptor.out), 1 << 16);
    PrintWriter err = new PrintWriter(writerOn(FileDescriptor.err), true);
    // The launcher can see whether standard error is a terminal; Java can only guess.
    String told = System.getProperty("cavity.terminal");
    boolean terminal = told == null ? hasConsole() : Boolean.parseBoolean(told);
    System.exit(run(new Console(out, err, terminal), args));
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
    CommandLine line =
        withCommands(new CommandLine(main), console, args)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(console.out()));
    keepExamplesWhole(line);
    try {
      CommandLine.ParseResult parsed = line.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return DONE;
      }
      CommandLine chosen = parsed.asCommandLineList().get(parsed.asCommandLineList().size() - 1);
      if (!(chosen.getCommandSpec().userObject() instanceof Action action)) {
        chosen.usage(console.err());
        return BAD_INPUT;
      }
      action.run();
      console.out().flush();
      return DONE;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      int status = report(e, console);
      if (main.debug) {
        e.printStackTrace(console.err());
      }
      return status;
    } finally {
      console.close();
    }
  }

  /** A wrapped example could not be pasted into a shell. */
  private static void keepExamplesWhole(CommandLine line) {
    var sections = line.getHelpSectionMap();
    sections.put(
        UsageMessageSpec.SECTION_KEY_FOOTER,
        help ->
            String.join("\n", help.commandSpec().usageMessage().footer()).replace("%n", "\n")
                + "\n");
    line.setHelpSectionMap(sections);
  }

  static CommandLine everyCommand(Console console) {
    return withCommands(new CommandLine(new Main()), console)
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  /** Reading a command's options takes time, so only the one asked for is added, if it is known. */
  private static CommandLine withCommands(CommandLine line, Console console, String... args) {
    String asked = args.length > 0 && COMMANDS.contains(args[0]) ? args[0] : "";
    for (String name : asked.isEmpty() ? COMMANDS : List.of(asked)) {
      line.addSubcommand(
          switch (name) {
            case "fit" -> new FitCommand(console);
            case "predict" -> new PredictCommand(console);
            case "show" -> new ShowCommand(console);
            case "evaluate" -> new EvaluateCommand(console);
            case "compare" -> new CompareCommand(console);
            case "update" -> new UpdateCommand(console);
            case "query" -> new QueryCommand(console);
            case "label" -> new LabelCommand(console);
            case "learning-curve" -> new LearningCurveCommand(console);
            case "reproduce" -> new ReproduceCommand(console);
            case "completion" -> new CompletionCommand(console);
            default -> TheoryCommand.of(console);
          });
    }
    return line;
  }

  private static int report(Throwable failure, Console console) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof ParameterException usage) {
      if (usage.getCause() instanceof InputException refused) {
        return report(refused, console);
      }
      console.error(message + "\n" + hint(usage));
      return BAD_INPUT;
    }
    if (failure instanceof InputException || failure instanceof ConvergenceException) {
      console.error(message);
      return failure instanceof InputException ? BAD_INPUT : NO_CONVERGENCE;
    }
    if (failure instanceof OutOfMemoryError) {
      console.error(
          "Out of memory ("
              + message
              + "). Use fewer rows, or a larger heap: CAVITY_JAVA_OPTS=-Xmx8g.");
    } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      if (!message.contains("Broken pipe")) { // the reader, such as head, has seen enough
        console.error(
            message.startsWith("Cannot") ? message : "Cannot write the output: " + message + ".");
      }
    } else {
      console.error(
          failure
              + "\nThis is a fault in Cavity or a plug-in. Run again with --debug to see where.");
    }
    return FAILED;
  }

  private static String hint(ParameterException usage) {
    List<String> near =
        usage instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String guess = near.isEmpty() ? "" : "Did you mean " + String.join(" or ", near) + "? ";
    return guess + "See '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"cavity " + Origin.currentVersion()};
    }
  }
}
