package io.cavity.cli;

import static java.util.Objects.requireNonNull;

import io.cavity.Code;
import io.cavity.InputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Which options the user typed, so that one that does not apply is an error and not silence. */
final class GivenOptions {
  private final CommandSpec command;

  GivenOptions(@Nullable CommandSpec command) {
    this.command = requireNonNull(command);
  }

  /** The options of a named mixin, and any more. */
  List<String> of(String mixin, String... more) {
    List<String> names = new ArrayList<>(List.of(more));
    requireNonNull(command.mixins().get(mixin)).options().forEach(o -> names.add(o.longestName()));
    return names;
  }

  void refuse(String reason, List<String> options) {
    for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
      if (options.contains(option.longestName())) {
        throw new InputException(
            Code.UNUSED_SETTING, "{%s} %s", option.longestName().substring(2), reason);
      }
    }
  }
}
