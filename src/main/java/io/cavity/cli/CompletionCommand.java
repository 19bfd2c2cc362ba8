package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a script with which a shell completes commands and options.",
    footer = "cavity completion bash > ~/.cavity-completion")
final class CompletionCommand implements Action {
  @Spec @Nullable CommandSpec spec;

  @Parameters(paramLabel = "SHELL", description = "bash or zsh.")
  String shell = "";

  @Override
  public void run(Console console) throws IOException {
    if (!List.of("bash", "zsh").contains(shell)) {
      throw new InputException(
          Code.UNKNOWN_NAME, "The shell must be bash or zsh, not '%s'.", shell);
    }
    // One script serves both: under zsh it loads that shell's emulation of bash's completion.
    String script = AutoComplete.bash("cavity", Objects.requireNonNull(spec).root().commandLine());
    // Picocli names an option's list of values by its placeholder, which several options share.
    console.print(
        script
            .replaceAll("\\w+(_option_args=.* # --(\\w+))", "$2$1")
            .replaceAll("('--(\\w+)\\S*\\)\n.*IFS.*\n.*\\{)\\w+(_option_args)", "$1$2$3"));
  }
}
