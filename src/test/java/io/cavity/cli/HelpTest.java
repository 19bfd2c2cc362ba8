package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** The examples in the help, and completion in a real shell. */
class HelpTest {
  private static CommandLine root() {
    return new Main().commandLine().setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static Stream<String> names(CommandLine command) {
    return Stream.concat(
        Stream.of(command.getCommandSpec().qualifiedName()),
        command.getSubcommands().values().stream().flatMap(HelpTest::names));
  }

  static Stream<String> commands() {
    return names(root());
  }

  private static String arguments(String line) {
    return line.replaceFirst("^ *cavity ", "").replaceFirst(" > .*", "");
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyHelpEndsWithExamplesOfItsOwnThatParse(String command) {
    String help = cavity(arguments(command + " --help")).succeeded().out();
    List<String> examples =
        help.lines().dropWhile(line -> !line.matches("Examples?:")).skip(1).toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      assertThat(example).startsWith("  " + command + " ");
      List<CommandLine> chosen =
          root().parseArgs(arguments(example).split(" ")).asCommandLineList();
      assertThat(chosen.get(chosen.size() - 1).<Object>getCommand()).isInstanceOf(Action.class);
    }
  }

  // The bash of macOS is too old for the script.
  @EnabledOnOs(OS.LINUX)
  @ParameterizedTest
  @CsvSource({
    "pre, predict",
    "fit --kern, --kernel",
    "fit --backend e, ejml",
    "query --rule c, committee",
    "theory two, two-layer",
    "theory olm thermo, thermodynamics",
    "theory olm phase --gam, --gamma"
  })
  void bashCompletes(String typed, String expected, @TempDir Path folder) throws Exception {
    Path script = folder.resolve("completion");
    Files.writeString(script, cavity("completion bash").succeeded().out());
    String press =
        """
        source "$1"
        COMP_LINE="cavity $2" COMP_POINT=${#COMP_LINE} COMP_WORDS=(cavity $2)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        $(complete -p cavity | sed 's/.*-F \\([^ ]*\\).*/\\1/')
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", press, "bash", script.toString(), typed).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).lines())
        .contains(expected)
        .allMatch(word -> word.startsWith(typed.substring(typed.lastIndexOf(' ') + 1)));
  }

  @Test
  void completionRefusesOtherShells() {
    cavity("completion fish").assertFailed(2, "bash or zsh", "'fish'");
  }
}
