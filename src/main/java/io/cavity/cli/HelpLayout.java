package io.cavity.cli;

import java.util.Comparator;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** Where the help differs from picocli's own. */
final class HelpLayout extends Help {
  HelpLayout(CommandSpec command, ColorScheme colours) {
    super(command, colours);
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
