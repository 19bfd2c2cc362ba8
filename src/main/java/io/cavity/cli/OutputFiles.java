package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.file.ModelFile;
import io.cavity.io.Audience;
import io.cavity.io.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Decides, before any command runs, whether its outputs may be written, and who may read them. No
 * output replaces an input or another output, and each replaces only its own {@link Writes.Kind}.
 */
final class OutputFiles {
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");
  private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

  private record Output(String setting, Path file, Writes.Kind kind) {}

  private final List<Path> inputs = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private final boolean isForced;

  /** The header that this run will write, if it is not Cavity's usual one. */
  private final List<String> header = new ArrayList<>();

  private OutputFiles(CommandSpec command, boolean isForced) {
    this.isForced = isForced;
    for (CommandSpec mixin : command.mixins().values()) {
      if (mixin.userObject() instanceof RowFlags rows) {
        header.addAll(rows.only);
      }
    }
  }

  /** Returns those who may read all the inputs. */
  static Audience check(CommandSpec command, boolean isForced) throws IOException {
    OutputFiles files = new OutputFiles(command, isForced);
    for (ArgSpec argument : command.args()) {
      files.add(argument);
    }
    if (files.isInput(STANDARD_OUTPUT)) {
      throw new InputException(
          Code.WOULD_OVERWRITE, "Standard output goes into an input. Send it to another file.");
    }
    for (int i = 0; i < files.outputs.size(); i++) {
      files.check(files.outputs.get(i), files.outputs.subList(0, i));
    }
    files.outputs.forEach(output -> output.kind.requireName(output.setting, output.file));
    Stream<Path> answers = // which are read too
        files.outputs.stream().filter(out -> out.kind == Writes.Kind.ANSWERS).map(Output::file);
    return Stream.concat(files.inputs.stream(), answers)
        .map(Audience::of)
        .reduce(Audience.EVERYONE, Audience::and);
  }

  private void add(ArgSpec argument) throws IOException {
    Writes writes =
        argument.userObject() instanceof Field field ? field.getAnnotation(Writes.class) : null;
    Object given = argument.getValue();
    Object value = given instanceof Optional<?> optional ? optional.orElse(null) : given;
    if (writes != null && value instanceof Path file) {
      outputs.add(
          new Output(((OptionSpec) argument).longestName().substring(2), file, writes.value()));
      return;
    }
    for (Object each : value instanceof List<?> several ? several : Collections.singleton(value)) {
      if (each instanceof Path file && !file.toString().isEmpty()) {
        addInput(file.toString().equals("-") ? STANDARD_INPUT : file);
      }
    }
  }

  /** A folder stands for its tables too, and for those of its partitions. */
  private void addInput(Path path) throws IOException {
    inputs.add(path);
    if (Files.isDirectory(path)) {
      try (DirectoryStream<Path> parts = Files.newDirectoryStream(path, "{*.csv,*.parquet,*=*}")) {
        for (Path part : parts) {
          addInput(part);
        }
      }
    }
  }

  private void check(Output output, List<Output> earlier) throws IOException {
    Path file = output.file;
    WholeFile.requireWritable(file);
    // A model that is an input is there to be updated.
    if (isInput(file) && !(output.kind == Writes.Kind.MODEL && ModelFile.looksLikeOne(file))) {
      throw Writes.Kind.overwrites(output.setting, file, "an input");
    }
    if (Files.exists(file) && !Files.isReadable(file) && !WholeFile.isStream(file) && !isForced) {
      throw output.kind.foreign(output.setting, file);
    }
    if (Files.isReadable(file) && !WholeFile.isStream(file)) {
      try (InputStream old = Files.newInputStream(file)) {
        output.kind.requireRoom(
            output.setting, file, old, () -> (isForced && !isInput(file)) || mayReplace(output));
      }
    }
    for (Output other : earlier) {
      if (same(other.file, file)) {
        throw new InputException(
            Code.WOULD_OVERWRITE,
            "{%s} and {%s} both name %s. Give two files.",
            other.setting,
            output.setting,
            Place.in(file));
      }
    }
  }

  /** A file that does not start as the output's kind. */
  private boolean mayReplace(Output output) throws IOException {
    if (output.kind == Writes.Kind.ROWS) {
      OldTable old = OldTable.of(output.file);
      return old.isPredictions() || old.hasHeader(header);
    }
    // These two are for label to judge, once it has read its pool.
    return output.kind == Writes.Kind.ANSWERS || output.kind == Writes.Kind.EXPORT;
  }

  private boolean isInput(Path file) throws IOException {
    for (Path input : inputs) {
      if (Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(input, file)) {
        return true;
      }
    }
    return false;
  }

  private static boolean same(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : WholeFile.inRealFolder(one).equals(WholeFile.inRealFolder(other));
  }
}
