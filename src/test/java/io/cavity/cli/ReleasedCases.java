package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Carries out a release's cases.txt, whose head gives the syntax. {@code .ci/record-release} runs
 * this file by itself, so it may use only the JDK.
 *
 * @param release the folder with cases.txt
 * @param work the working folder of the commands
 */
record ReleasedCases(Path release, Path work, Launcher launcher) {
  private static final Pattern DATASET = Pattern.compile("\\{(datasets/[^:]+):([-,\\d]+)}");
  private static final Pattern REPEAT = Pattern.compile("\\{(\\d+)\\*([^}]*)}");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|[nrt])");

  interface Launcher {
    Outcome run(List<String> words, String input) throws IOException, InterruptedException;
  }

  record Outcome(int status, String out, String err) {
    Outcome map(UnaryOperator<String> change) {
      return new Outcome(status, change.apply(out), change.apply(err));
    }
  }

  record Case(String line, Outcome outcome) {}

  /** Records expected.txt and models. Arguments: the release's folder, work, and its launcher. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path release = Path.of(args[0]);
    Path work = Path.of(args[1]);
    copyData(work);
    Launcher process =
        (words, input) -> {
          int status =
              new ProcessBuilder(Stream.concat(Stream.of(args[2]), words.stream()).toList())
                  .directory(work.toFile())
                  .redirectInput(Files.writeString(work.resolve("stdin"), input).toFile())
                  .redirectOutput(work.resolve("stdout").toFile())
                  .redirectError(work.resolve("stderr").toFile())
                  .start()
                  .waitFor();
          return new Outcome(
              status,
              Files.readString(work.resolve("stdout")),
              Files.readString(work.resolve("stderr")));
        };
    new ReleasedCases(release, work, process).transcribe(release.resolve("expected.txt"), true);
  }

  /** Copies the repository's tables and scenarios, so that the cases name them as a user would. */
  static void copyData(Path work) throws IOException {
    for (String folder : List.of("datasets", "examples/scenarios")) {
      Files.createDirectories(work.resolve(folder));
      try (Stream<Path> files = Files.list(Path.of(folder))) {
        for (Path file : files.toList()) {
          copy(file, work.resolve(file));
        }
      }
    }
  }

  /** Writes each case ($), its exit status (=), standard error (!) and standard output (|). */
  void transcribe(Path transcript, boolean keepModels) throws IOException, InterruptedException {
    StringBuilder text = new StringBuilder();
    for (Case done : run(keepModels)) {
      text.append("$ " + done.line() + "\n= " + done.outcome().status() + "\n");
      done.outcome().err().lines().forEach(line -> text.append("! " + line + "\n"));
      done.outcome().out().lines().forEach(line -> text.append("|" + line + "\n"));
      text.append("\n");
    }
    Files.writeString(transcript, text.toString().replace(work.toRealPath().toString(), "[here]"));
  }

  static List<Case> parse(String transcript) {
    List<Case> cases = new ArrayList<>();
    for (String block : transcript.split("\n\n", 0)) {
      int status = Integer.parseInt(marked(block, "= ").strip());
      Outcome outcome = new Outcome(status, marked(block, "|"), marked(block, "! "));
      cases.add(new Case(marked(block, "$ ").strip(), outcome));
    }
    return cases;
  }

  private static String marked(String block, String mark) {
    return block
        .lines()
        .filter(line -> line.startsWith(mark))
        .map(line -> line.substring(mark.length()) + "\n")
        .collect(Collectors.joining());
  }

  private List<Case> run(boolean keepModels) throws IOException, InterruptedException {
    List<Case> cases = new ArrayList<>();
    for (String line : Files.readAllLines(release.resolve("cases.txt"))) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] word = line.split(" ", 3);
      switch (word[0]) {
        case "file" -> write(word[1], word.length > 2 ? expand(word[2]) : "");
        case "copy" -> copy(release.resolve(word[1]), work.resolve(word[2]));
        case "edit" -> edit(work.resolve(word[1]), word[2].split(" =>", 2));
        case "keep" -> {
          if (keepModels) {
            Path models = Files.createDirectories(release.resolve("models"));
            copy(work.resolve(word[1]), models.resolve(word[1]));
          }
        }
        case "cat" -> cases.add(new Case(line, read(word[1]).map(ReleasedCases::inLines)));
        case "cavity" -> {
          String[] parts = line.split(" < ", 2);
          List<String> words = Stream.of(parts[0].split(" ", 0)).skip(1).toList();
          Outcome outcome = launcher.run(words, parts.length > 1 ? expand(parts[1]) : "");
          cases.add(new Case(line, outcome.map(ReleasedCases::inLines)));
        }
        default -> throw new IllegalArgumentException("Not a case: " + line);
      }
    }
    return cases;
  }

  /** Makes visible the line ends that a record in lines would lose. */
  private static String inLines(String text) {
    return text.replace("\r", "[return]")
        + (text.isEmpty() || text.endsWith("\n") ? "" : "[no line end]\n");
  }

  /** Of a report only the words, since its charts depend on the machine's fonts. */
  private Outcome read(String name) throws IOException {
    if (!Files.exists(work.resolve(name))) {
      return new Outcome(1, "", "There is no such file.\n");
    }
    String text = Files.readString(work.resolve(name));
    if (name.endsWith(".html")) {
      text =
          text.replaceAll("(?s)<(svg|style)\\b.*?</\\1>", "")
              .replaceAll("<[^>]*>", " ")
              .replaceAll("\\s*\n\\s*", "\n");
    }
    return new Outcome(0, text, "");
  }

  private void write(String nameAndEncoding, String text) throws IOException {
    String[] parts = nameAndEncoding.split(":", 2);
    try (OutputStream file = Files.newOutputStream(work.resolve(parts[0]));
        OutputStream out = parts[0].endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(text.getBytes(parts.length > 1 ? Charset.forName(parts[1]) : UTF_8));
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
  }

  private static void edit(Path file, String[] change) throws IOException {
    Files.writeString(file, Files.readString(file).replaceFirst(change[0], change[1].strip()));
  }

  private static String expand(String text) {
    String escaped = ESCAPE.matcher(text).replaceAll(m -> Matcher.quoteReplacement(character(m)));
    String repeated = REPEAT.matcher(escaped).replaceAll(m -> Matcher.quoteReplacement(copies(m)));
    return DATASET.matcher(repeated).replaceAll(m -> Matcher.quoteReplacement(lines(m)));
  }

  private static String character(MatchResult escape) {
    return switch (escape.group(1)) {
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      default -> Character.toString(Integer.parseInt(escape.group(1).substring(1), 16));
    };
  }

  private static String copies(MatchResult repeat) {
    return IntStream.rangeClosed(1, Integer.parseInt(repeat.group(1)))
        .mapToObj(i -> repeat.group(2).replace("#", Integer.toString(i)))
        .collect(Collectors.joining());
  }

  private static String lines(MatchResult dataset) {
    try {
      List<String> all = Files.readAllLines(Path.of(dataset.group(1)));
      StringBuilder text = new StringBuilder();
      for (String range : dataset.group(2).split(",", 0)) {
        String[] ends = range.split("-", 2);
        all.subList(Integer.parseInt(ends[0]) - 1, Integer.parseInt(ends[ends.length - 1]))
            .forEach(line -> text.append(line).append('\n'));
      }
      return text.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
