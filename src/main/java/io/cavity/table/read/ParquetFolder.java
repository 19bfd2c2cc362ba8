package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.parquet.TableLogs;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Finds the files of a folder such as Spark writes, with any partitions named key=value. */
final class ParquetFolder {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /**
   * One file of a table.
   *
   * @param name its path within the folder; empty for a file that is the whole table
   * @param keys the values that the folders above it give all its rows; a null is blank
   */
  record Part(String name, Map<String, String> keys) {}

  private ParquetFolder() {}

  /** At least one, by name and with numbers in their order. */
  static List<Part> partsOf(TableFile folder) throws IOException {

    Path real = folder.path.toRealPath();
    refuseLogs(
        folder, real, StreamSupport.stream(real.spliterator(), false).map(Path::toString).toList());
    boolean mayBeOne =
        names(folder.path).stream().anyMatch(name -> name.matches("(?i).*(\\.parquet|=.*)"));
    List<Part> parts = mayBeOne ? gather(folder, "", Map.of()) : List.of();
    if (parts.isEmpty()) {
      throw notATable(folder);
    }
    return parts;
  }

  static InputException notATable(TableFile folder) {
    return folder.fault(Code.UNREADABLE_FILE, "is a folder. Name a table file inside it.");
  }

  private static List<Part> gather(TableFile folder, String within, Map<String, String> keys)
      throws IOException {
    List<Part> parts = new ArrayList<>();
    for (String name : names(folder.path.resolve(within))) {
      Path entry = folder.path.resolve(within + name);
      boolean isFolder = Files.isDirectory(entry);
      int equals = isFolder && !name.startsWith(".") ? name.indexOf('=') : -1;
      if (equals > 0 && !keys.containsKey(unescaped(name.substring(0, equals)))) {
        String value = name.substring(equals + 1);
        Map<String, String> more = new LinkedHashMap<>(keys);
        more.put(unescaped(name.substring(0, equals)), value.equals(NULL) ? "" : unescaped(value));
        refuseLogs(folder, entry, List.of(""));
        parts.addAll(gather(folder, within + name + "/", more));
      } else if (name.matches("[^._].*")) {
        if (isFolder) {
          throw folder.fault(
              Code.WRONG_FORMAT,
              "holds the folder %s, which is not a partition named key=value. Name the folder of one table.",
              Place.quote(within + name));
        }
        parts.add(new Part(within + name, keys));
      }
    }
    return parts;
  }

  private static void refuseLogs(TableFile folder, Path start, List<String> path)
      throws IOException {
    TableLogs.refuse(
        folder.source(),
        path,
        other -> Files.isReadable(start.resolve(other)) ? names(start.resolve(other)) : List.of());
  }

  /** A plus, and a percent sign that escapes nothing, stand for themselves. */
  private static String unescaped(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static List<String> names(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> listed = Files.list(folder)) {
      return listed
          .map(path -> String.valueOf(path.getFileName()))
          .sorted(
              Comparator.comparing(
                  name -> DIGITS.matcher(name).replaceAll(run -> "%40s".formatted(run.group()))))
          .toList();
    }
  }
}
