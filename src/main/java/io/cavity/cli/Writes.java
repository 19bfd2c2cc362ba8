package io.cavity.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.FileKinds;
import io.cavity.query.LabelFile;
import io.cavity.report.RowFormat;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Marks an option that names an output, for {@link OutputFiles}. Every other path is an input. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Writes {
  Kind value();

  /**
   * What goes into a file. That settles which names it may have, and which files it may replace.
   */
  enum Kind {
    MODEL("json", "a model"),
    ANSWERS("csv", "the answers of label"),
    REPORT("html?", "a report"),
    CHART("png|svg", "a chart"),
    /** A table of predictions, in any {@link RowFormat}. */
    ROWS("", "a table of predictions"),
    /** The labelled rows, which only {@code label} can tell from another table. */
    EXPORT("", "an export of these answers");

    private static final Pattern FORMAT =
        Pattern.compile(
            "(?is).*\\.(csv|tsv|tab|psv|json|jsonl|ndjson|parquet|pq|feather|arrow|orc|avro|xls[xmb]?|ods"
                + "|arff|svm|libsvm|xml|ya?ml|pkl|pickle|npy|npz|h5|rds|sqlite|db|html?|pdf|docx"
                + "|png|svg|jpe?g|gz|bz2|xz|zst|lz4|zip)");

    private final String extensions;
    private final String noun;

    Kind(String extensions, String noun) {
      this.extensions = extensions;
      this.noun = noun;
    }

    /** A question about the file that is there, whose answer takes more than its first bytes. */
    public interface Doubt {
      boolean mayReplace() throws IOException;
    }

    /** Refuses a name that promises another format than this kind is written in. */
    public void requireName(String setting, Object file) {
      Matcher promise = FORMAT.matcher(file.toString());
      if (promise.matches()
          && !promise.group(1).matches("(?i)" + extensions)
          && !((this == ROWS || this == EXPORT) && RowFormat.promisedBy(file).isPresent())) {
        throw new InputException(
            Code.BAD_VALUE,
            "{%s} %s: Cavity does not write this as a .%s file. Name another file.",
            setting,
            Place.in(file),
            promise.group(1));
      }
    }

    /**
     * Refuses to replace a file unless it is empty or of this kind, or the doubt is settled. Even
     * then, a model or the answers of {@code label} give way only to their own kind.
     */
    public void requireRoom(String setting, Object file, InputStream old, Doubt doubt)
        throws IOException {
      String start = new String(old.readNBytes(1 << 10), ISO_8859_1);
      if (start.isEmpty() || startsAs(start)) {
        return;
      }
      for (Kind precious : new Kind[] {MODEL, ANSWERS}) {
        if (precious.startsAs(start)) {
          throw overwrites(setting, file, precious.noun);
        }
      }
      if (!doubt.mayReplace()) {
        throw foreign(setting, file);
      }
    }

    private boolean startsAs(String start) {
      return switch (this) {
        case MODEL -> FileKinds.isModel(start);
        case ANSWERS -> LabelFile.startsLikeOne(start);
        case REPORT -> start.startsWith("<!DOCTYPE html>") && start.contains("default-src 'none'");
        case CHART -> start.startsWith("\211PNG") || start.contains("<svg");
        case ROWS, EXPORT -> false;
      };
    }

    InputException foreign(String setting, Object file) {
      return new InputException(
          Code.WOULD_OVERWRITE,
          "{%s} %s would overwrite a file that is not %s. Name another file, or give {force}.",
          setting,
          Place.in(file),
          noun);
    }

    /** The refusal that nothing overrides. */
    public static InputException overwrites(String setting, Object file, String what) {
      return new InputException(
          Code.WOULD_OVERWRITE,
          "{%s} %s would overwrite %s. Name another file.",
          setting,
          Place.in(file),
          what);
    }
  }
}
