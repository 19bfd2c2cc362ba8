package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.model.Trainer;
import io.cavity.pages.Shown;
import io.cavity.published.Experiment;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reproduce",
    description = "Compute the published tables afresh, beside the papers' figures.",
    footer = "cavity reproduce sonar")
final class ReproduceCommand implements Action {
  private static final String CHOICES =
      "sonar, pima, crabs, cross-validation, thesis, exact or all";

  @Parameters(paramLabel = "EXPERIMENT", description = CHOICES + ".")
  String name = "";

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "Where the tables are. Default: the repository's datasets.")
  @Nullable Path data;

  @Option(names = "--seed", paramLabel = "N", description = "For the splits. Default: 0.")
  long seed;

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin ModelFlags machine = new ModelFlags(List.of());

  @Override
  public void settlePaths() throws IOException {
    data = data == null ? repositoryData() : data;
  }

  @Override
  public void run(Console console) throws IOException {
    List<Experiment> chosen =
        Stream.of(Experiment.values())
            .filter(e -> name.equalsIgnoreCase("all") || name.equalsIgnoreCase(e.toString()))
            .toList();
    if (chosen.isEmpty()) {
      throw new InputException(
          Code.UNKNOWN_NAME, "The experiment must be %s, not '%s'.", CHOICES, name);
    }

    Trainer trainer = machine.trainer(console.progress()).seed(seed);
    output.deliver(
        Shown.of(Experiment.run(chosen, Objects.requireNonNull(data), trainer)), console);
  }

  /** Beside the folder that the jar is in, or else in the working directory. */
  private static Path repositoryData() throws IOException {
    try {
      URL location = ReproduceCommand.class.getProtectionDomain().getCodeSource().getLocation();
      Path beside = Path.of(location.toURI()).resolve("../../datasets").normalize();
      return Files.isDirectory(beside) ? beside : Path.of("datasets");
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
