package io.cavity.cli;

import static java.util.Objects.requireNonNull;

import io.cavity.InputException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Which options the user typed, so that one that does not apply is an error and not silence. */
final class Given {
  private final CommandSpec command;

  Given(@Nullable CommandSpec command) {
    this.command = requireNonNull(command);
  }

  /** The options of a named mixin. */
  List<String> of(String mixin) {
    return requireNonNull(command.mixins().get(mixin)).options().stream()
        .map(OptionSpec::longestName)
        .toList();
  }

  void refuse(String reason, List<String> options, List<String> more) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if (options.contains(option.longestName()) || more.contains(option.longestName())) {
        throw new InputException(option.longestName() + " " + reason);
      }
    }
  }
}
