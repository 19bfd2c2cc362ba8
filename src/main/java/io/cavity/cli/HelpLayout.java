package io.cavity.cli;

import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** Where the help differs from picocli's own. */
final class HelpLayout extends Help {
  /** Commands that are listed together. */
  record Job(String name, List<Class<?>> commands) {
    Job(String name, Class<?>... commands) {
      this(name, List.of(commands));
    }
  }

  private final List<Job> jobs;

  /** Without jobs, any subcommands are in one list. */
  HelpLayout(CommandSpec command, ColorScheme colours, List<Job> jobs) {
    super(command, colours);
    this.jobs = jobs;
  }

  @Override
  public String commandListHeading(Object... parameters) {
    return jobs.isEmpty() ? super.commandListHeading(parameters) : "";
  }

  @Override
  public String commandList() {
    if (jobs.isEmpty()) {
      return super.commandList();
    }
    // One table keeps the descriptions in line. A heading goes before each job's first command.
    String list = super.commandList();
    for (Job job : jobs) {
      String first = job.commands.get(0).getAnnotation(Command.class).name();
      list = list.replaceFirst("(?m)^(?=  (\\e\\[1m)?" + first + "\\b)", "\n" + job.name + ":\n");
    }
    return list;
  }

  /** Those of every command, then the command's own as declared, then any that have an order. */
  @Override
  public Comparator<OptionSpec> createDefaultOptionSort() {
    return Comparator.comparing(HelpLayout::isOwn).thenComparingInt(OptionSpec::order);
  }

  private static boolean isOwn(OptionSpec option) {
    return !option.usageHelp() && !option.versionHelp() && option.scopeType() != ScopeType.INHERIT;
  }

  /** A footer is its command's examples. A wrapped one could not be pasted into a shell. */
  @Override
  public String footer(Object... unused) {
    String[] examples = commandSpec().usageMessage().footer();
    String heading = examples.length > 1 ? "\nExamples:\n" : "\nExample:\n";
    return heading + String.join("\n", examples).indent(2);
  }
}
