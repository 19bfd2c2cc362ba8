package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.FileKinds;
import io.cavity.io.WholeFile;
import io.cavity.query.LabelFile;
import io.cavity.report.RowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Decides, before any command runs, whether its outputs may be written. No output replaces an input
 * or another output, and a model or a file of answers is replaced only by its own kind.
 */
final class OutputFiles {
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");
  private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

  /** Names that promise a format which Cavity does not write. */
  private static final Pattern OTHER_FORMAT =
      Pattern.compile(
          "(?i).*\\.(parquet|pq|feather|arrow|orc|avro|xls[xmb]?|ods|arff|pdf|docx|gz|bz2|xz|zst|zip)");

  private static final Pattern TABLE = Pattern.compile("(?i).*\\.(csv|tsv|svm|libsvm)");

  private record Output(String setting, Path file, Writes.Kind kind) {}

  private final List<Path> inputs = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();

  private OutputFiles() {}

  static void check(CommandSpec command) throws IOException {
    OutputFiles files = new OutputFiles();
    for (ArgSpec argument : command.args()) {
      if (argument.userObject() instanceof Field field) {
        files.add(argument, field.getAnnotation(Writes.class));
      } else {
        files.add(argument, null);
      }
    }
    if (files.isInput(STANDARD_OUTPUT)) {
      throw new InputException(
          Code.WOULD_OVERWRITE, "Standard output goes into an input. Send it to another file.");
    }
    for (int i = 0; i < files.outputs.size(); i++) {
      files.check(files.outputs.get(i), files.outputs.subList(0, i));
    }
  }

  private void add(ArgSpec argument, @Nullable Writes writes) throws IOException {
    Object value = argument.getValue();
    if (writes != null && value instanceof Path file) {
      outputs.add(
          new Output(((OptionSpec) argument).longestName().substring(2), file, writes.value()));
      return;
    }
    for (Object each : value instanceof List<?> several ? several : Collections.singleton(value)) {
      if (each instanceof Path folder
          && !folder.toString().isEmpty()
          && Files.isDirectory(folder)) {
        try (DirectoryStream<Path> tables = Files.newDirectoryStream(folder, "*.{csv,parquet}")) {
          tables.forEach(inputs::add);
        }
      } else if (each instanceof Path file) {
        inputs.add(file.toString().equals("-") ? STANDARD_INPUT : file);
      }
    }
  }

  private void check(Output output, List<Output> earlier) throws IOException {
    WholeFile.requireWritable(output.file);
    Writes.Kind old = kindOf(output.file);
    // A model that is an input is there to be updated.
    if (isInput(output.file) && !(old == Writes.Kind.MODEL && output.kind == old)) {
      throw refusal(output, "would overwrite an input");
    }
    if (old != Writes.Kind.RESULT && old != output.kind) {
      throw refusal(
          output,
          "would overwrite " + (old == Writes.Kind.MODEL ? "a model" : "the answers of label"));
    }
    if ((output.kind == Writes.Kind.MODEL || output.kind == Writes.Kind.REPORT)
        && old == Writes.Kind.RESULT
        && TABLE.matcher(output.file.toString()).matches()
        && Files.isRegularFile(output.file)
        && Files.size(output.file) > 0) {
      throw refusal(output, "would overwrite a table");
    }
    for (Output other : earlier) {
      if (same(other.file, output.file)) {
        throw new InputException(
            Code.WOULD_OVERWRITE,
            "{%s} and {%s} both name %s. Give two files.",
            other.setting,
            output.setting,
            Place.in(output.file));
      }
    }
    Matcher promise = OTHER_FORMAT.matcher(output.file.toString());
    if (promise.matches()
        && !(output.kind == Writes.Kind.ROWS && RowWriter.isParquet(output.file))) {
      throw new InputException(
          Code.BAD_VALUE,
          "{%s} %s: Cavity does not write this as a .%s file. Name another file.",
          output.setting,
          Place.in(output.file),
          promise.group(1));
    }
  }

  private static InputException refusal(Output output, String problem) {
    return new InputException(
        Code.WOULD_OVERWRITE,
        "{%s} %s %s. Name another file.",
        output.setting,
        Place.in(output.file),
        problem);
  }

  private boolean isInput(Path file) throws IOException {
    for (Path input : inputs) {
      if (Files.isRegularFile(file) && Files.exists(input) && Files.isSameFile(input, file)) {
        return true;
      }
    }
    return false;
  }

  /** By its first bytes. */
  private static Writes.Kind kindOf(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return Writes.Kind.RESULT;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(1 << 10), StandardCharsets.ISO_8859_1);
      if (FileKinds.isModel(start)) {
        return Writes.Kind.MODEL;
      }
      return LabelFile.startsLikeOne(start) ? Writes.Kind.ANSWERS : Writes.Kind.RESULT;
    }
  }

  private static boolean same(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : WholeFile.inRealFolder(one).equals(WholeFile.inRealFolder(other));
  }
}
