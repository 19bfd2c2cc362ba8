package io.cavity.cli;

import io.cavity.InputException;
import io.cavity.io.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks on an output file, made before the work that would fill it. */
final class Outputs {
  private Outputs() {}

  /** Checks those outputs that are given, and that no two of them and the other files are one. */
  static void requireAll(List<String> options, @Nullable Path[] outputs, @Nullable Path... others)
      throws IOException {
    for (int i = 0; i < outputs.length; i++) {
      Path output = outputs[i];
      if (output != null) {
        require(options.get(i), output, others);
        for (int j = 0; j < i; j++) {
          Path earlier = outputs[j];
          if (earlier != null && same(earlier, output)) {
            throw new InputException(
                options.get(j)
                    + " and "
                    + options.get(i)
                    + " both name "
                    + output
                    + ". Give two files.");
          }
        }
      }
    }
  }

  private static boolean same(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : inRealFolder(one).equals(inRealFolder(other));
  }

  private static Path inRealFolder(Path file) throws IOException {
    return Objects.requireNonNull(file.toAbsolutePath().getParent())
        .toRealPath()
        .resolve(file.getFileName());
  }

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
