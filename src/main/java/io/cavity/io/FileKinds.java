package io.cavity.io;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows some kinds of file that are no table by their first bytes, taken as ISO 8859-1. */
public final class FileKinds {
  /** Whatever the order of its keys, one of these comes first. */
  private static final Pattern MODEL =
      Pattern.compile("(?:\357\273\277)?\\s*\\{\\s*\"(?:format\"\\s*:\\s*\"cavity-model|crc32)\"");

  private static final String UNPACK = ". Unpack it first, or pack it with gzip";
  private static final String SAVE = ". Save the table as CSV";

  private static final Map<String, String> BY_START =
      Map.ofEntries(
          Map.entry("BZh[1-9]1AY", "packed with bzip2" + UNPACK),
          Map.entry("\3757zXZ", "packed with xz" + UNPACK),
          Map.entry("\\(\265/\375", "packed with zstd" + UNPACK),
          Map.entry("\4\"M\30", "packed with lz4" + UNPACK),
          Map.entry("7z\274\257|Rar!\32|(?s:.{257})ustar[\0 ]", "an archive. Unpack it first"),
          Map.entry("ARROW1\0", "an Arrow or Feather file" + SAVE),
          Map.entry("SQLite format 3\0", "an SQLite database" + SAVE),
          Map.entry(
              "\211HDF|\223NUMPY|MATLAB \\d.\\d MAT", "a file of HDF5, NumPy or MATLAB" + SAVE),
          Map.entry("\\$FL[23]@|<stata_dta>|RDX\\d\n|X\n\0\0", "a file of SPSS, Stata or R" + SAVE),
          Map.entry("%PDF-", "a PDF document" + SAVE));

  private FileKinds() {}

  public static boolean isModel(String start) {
    return MODEL.matcher(start).lookingAt();
  }

  /** What follows "is" in a message: the kind, and what to do about it. */
  public static Optional<String> describe(String start) {
    if (isModel(start)) {
      return Optional.of(
          "a Cavity model, where a table was expected. Check the order of the files");
    }
    return BY_START.entrySet().stream()
        .filter(kind -> Pattern.compile(kind.getKey()).matcher(start).lookingAt())
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
