package io.cavity.cli;

import io.cavity.InputException;
import java.io.IOException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Print a script with which a shell completes commands and options.",
    footer = {"%nExample:", "  cavity completion bash > ~/.cavity-completion"})
final class CompletionCommand implements Action {
  private final Console console;

  @Parameters(paramLabel = "SHELL", description = "bash or zsh.")
  String shell = "";

  CompletionCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() throws IOException {
    if (!List.of("bash", "zsh").contains(shell)) {
      throw new InputException("The shell must be bash or zsh, not '" + shell + "'.");
    }
    // One script serves both: under zsh it loads that shell's emulation of bash's completion.
    console.out().write(AutoComplete.bash("cavity", Main.everyCommand(console)));
  }
}
