package io.cavity.io.parquet;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Refuses a folder that also holds deleted or unfinished rows, which only its log tells apart. */
public final class TableLogs {
  private static final Map<String, String> KINDS =
      Map.of("_delta_log", "a Delta", ".hoodie", "a Hudi", "_spark_metadata", "a Spark stream's");

  private TableLogs() {}

  /** Any file system, seen from one folder. */
  public interface Listing {
    /** The names in the folder at this relative path; none if there is no such folder. */
    List<String> namesIn(String path) throws IOException;
  }

  /** Looks in a folder with these names in its path, and above it while it may be a part. */
  public static void refuse(Place source, List<String> path, Listing folder) throws IOException {
    String up = "./";
    for (int level = path.size() - 1; level >= 0; level--, up += "../") {
      for (String name : folder.namesIn(up)) {
        boolean isIceberg =
            name.equals("metadata")
                && folder.namesIn(up + name).stream().anyMatch(n -> n.contains(".metadata.json"));
        if (isIceberg || KINDS.containsKey(name)) {
          throw new InputException(
              Code.WRONG_FORMAT,
              "%s holds %s table, in which only a log tells the live rows from deleted or unfinished ones. Read it with that table's own tools, and write the rows as plain Parquet.",
              source,
              KINDS.getOrDefault(name, "an Iceberg"));
        }
      }
      if (!path.get(level).matches("data|.+=.*")) {
        return;
      }
    }
  }
}
