package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks on a command's output files, made before the work that would fill them. */
final class OutputFiles {
  private final @Nullable Path[] inputs;
  private final Map<String, Path> bySetting = new LinkedHashMap<>();

  OutputFiles(@Nullable Path... inputs) {
    this.inputs = inputs;
  }

  /** If the setting, such as "out", names a file, that must be free to write. */
  OutputFiles require(String setting, @Nullable Path output) throws IOException {
    if (output == null) {
      return this;
    }
    WholeFile.requireWritable(output);
    for (Path input : inputs) {
      if (input != null
          && Files.isRegularFile(output)
          && Files.exists(input)
          && same(input, output)) {
        throw new InputException(
            Code.WOULD_OVERWRITE,
            "{%s} %s would overwrite an input. Name another file.",
            setting,
            Place.in(output));
      }
    }
    for (Map.Entry<String, Path> earlier : bySetting.entrySet()) {
      if (same(earlier.getValue(), output)) {
        throw new InputException(
            Code.WOULD_OVERWRITE,
            "{%s} and {%s} both name %s. Give two files.",
            earlier.getKey(),
            setting,
            Place.in(output));
      }
    }
    bySetting.put(setting, output);
    return this;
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
}
