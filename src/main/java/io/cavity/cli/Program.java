package io.cavity.cli;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.fit.Origin;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The root of a command line: it runs the chosen {@link Action}, and reports how that ended. */
@Command(
    mixinStandardHelpOptions = true,
    versionProvider = Program.Version.class,
    scope = ScopeType.INHERIT,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public abstract class Program {
  public static final int DONE = 0;
  protected static final int FAILED = 1;
  protected static final int BAD_INPUT = 2;
  protected static final int NO_CONVERGENCE = 3;

  /** An exit status, and what the user is told. */
  public record Failure(int status, Notice notice) {
    public static Failure of(
        int status, Code code, String template, @Nullable Object... arguments) {
      return new Failure(status, Notice.of(code, template, arguments));
    }
  }

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print a stack trace with an error.")
  private boolean debug;

  @Option(
      names = "--force",
      scope = ScopeType.INHERIT,
      description = "Let an output replace a file that Cavity did not write, but never an input.")
  private boolean force;

  public final boolean isForced() {
    return force;
  }

  /** Words any failure but Cavity's own two exceptions. */
  protected abstract Failure explain(Throwable failure);

  /** Takes this program's command line with its subcommands, and returns the exit status. */
  public final int execute(CommandLine line, Console console, String... args) {
    line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(new PrintWriter(console.out()));
    try {
      CommandLine.ParseResult parsed = line.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return DONE;
      }
      List<CommandLine> path = parsed.asCommandLineList();
      CommandLine chosen = path.get(path.size() - 1);
      if (!(chosen.getCommandSpec().userObject() instanceof Action action)) {
        chosen.usage(console.err());
        return BAD_INPUT;
      }
      action.settlePaths();
      OutputFiles.check(chosen.getCommandSpec(), force).limit(() -> action.run(console));
      console.out().flush();
      return DONE;
    } catch (Exception | OutOfMemoryError e) { // Spark throws checked exceptions undeclared
      Failure failure = failure(e);
      if (!console.hasLostItsReader(e)) {
        console.error(failure.notice, asksForJson(args));
      }
      if (debug) {
        e.printStackTrace(console.err());
      }
      return failure.status;
    } finally {
      console.err().flush();
    }
  }

  private Failure failure(Throwable thrown) {
    Throwable cause = thrown instanceof ParameterException ? thrown.getCause() : thrown;
    if (cause instanceof InputException refusal) {
      return new Failure(BAD_INPUT, refusal.notice());
    }
    return cause instanceof ConvergenceException stuck
        ? new Failure(NO_CONVERGENCE, stuck.notice())
        : explain(thrown);
  }

  /** From the bare words, since a usage error may have stopped the parser before it got there. */
  private static boolean asksForJson(String... args) {
    return Stream.of(args)
        .takeWhile(word -> !word.equals("--"))
        .anyMatch(word -> word.matches("--json(?i)(=true)?"));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"cavity " + Origin.currentVersion()};
    }
  }
}
