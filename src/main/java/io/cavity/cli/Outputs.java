package io.cavity.cli;

import io.cavity.InputException;
import io.cavity.io.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks on an output file, made before the work that would fill it. */
final class Outputs {
  private Outputs() {}

  static void require(String option, Path output, @Nullable Path... inputs) throws IOException {
    WholeFile.requireWritable(output);
    for (Path input : inputs) {
      if (input != null
          && Files.isRegularFile(output)
          && Files.exists(input)
          && Files.isSameFile(input, output)) {
        throw new InputException(
            option + " " + output + " would overwrite an input. Name another file.");
      }
    }
  }
}
