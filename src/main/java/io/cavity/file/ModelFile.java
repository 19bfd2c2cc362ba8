package io.cavity.file;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.fit.Model;
import io.cavity.io.Audience;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.WholeFile;
import io.cavity.linalg.Algebra;
import io.cavity.table.Encoding;
import io.cavity.targets.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * The envelope of a model file: its format, version and checksum. The checksum is of the content on
 * one line with its keys sorted, so the file survives reformatting but not a changed digit.
 */
public final class ModelFile {
  private static final int VERSION = 4;

  private static final String FORMAT = "cavity-model";

  private ModelFile() {}

  /** Whole or not at all, and no more readable than the files that the model came from. */
  public static void save(Model model, Path file) {
    model.origin().audience().limit(() -> WholeFile.write(file, out -> write(out, model)));
  }

  public static void write(Writer out, Model fitted) throws IOException {
    Json model = ModelJson.write(fitted);
    Json envelope =
        Json.object()
            .put("format", FORMAT)
            .put("version", VERSION)
            .put("crc32", checksum(KeyOrder.sorted(model)))
            .put("model", model);
    JsonText.write(envelope, out);
    out.write('\n');
  }

  public static Model read(Path file, Algebra algebra, Function<Encoding, Target.Reader> target) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), algebra, target, Audience.of(file));
    } catch (NoSuchFileException e) {
      throw new InputException(
          Notice.of(
              Code.NO_SUCH_FILE,
              "There is no model file %s. Make one with fit {out}.",
              Place.in(file)),
          e);
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  private static InputException unreadable(String file, IOException cause) {
    return new InputException(
        Notice.of(
            Code.UNREADABLE_FILE,
            "Cannot read the model file %s: %s.",
            Place.in(file),
            cause.getMessage()),
        cause);
  }

  public static Model read(
      InputStream in,
      String file,
      Algebra algebra,
      Function<Encoding, Target.Reader> target,
      Audience audience) {
    try {
      byte[] bytes = in.readAllBytes();
      if (!JsonText.mayBeObject(new ByteArrayInputStream(bytes))) {
        throw notAModel(file);
      }
      return ModelJson.read(content(file, bytes), algebra, target, audience);
    } catch (IOException e) {
      throw unreadable(file, e);
    } catch (Json.Malformed e) {
      throw new InputException(
          Notice.of(
              Code.DAMAGED_FILE,
              "The model file %s is damaged: %s. Restore it from a copy, or fit again.",
              Place.in(file),
              e.getMessage()),
          e);
    }
  }

  /**
   * A file that is absent or empty counts as a model, for {@link #read} to report. A pipe is a
   * table.
   */
  public static boolean looksLikeOne(Path file) {
    if (!Files.isRegularFile(file)) {
      return !file.toString().equals("-") && (!Files.exists(file) || Files.isDirectory(file));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return JsonText.mayBeObject(in);
    } catch (IOException e) {
      return true;
    }
  }

  /** Checked, and brought up to date. */
  private static Json content(String file, byte[] bytes) {
    Json envelope = JsonText.read(new ByteArrayInputStream(bytes));
    if (!envelope.find("format").equals(Optional.of(new Json.Text(FORMAT)))) {
      throw notAModel(file);
    }
    int version = envelope.get("version").integer();
    if (version > VERSION) {
      throw new InputException(
          Code.NEWER_MODEL,
          "The model file %s has format version %s, which is newer than this Cavity reads (%s). Upgrade Cavity.",
          Place.in(file),
          version,
          VERSION);
    }
    Json model = envelope.get("model");
    String saved = envelope.get("crc32").text();
    boolean whole =
        version >= 4
            ? saved.equals(checksum(KeyOrder.sorted(model)))
            : saved.equals(checksum(model))
                || saved.equals(checksum(KeyOrder.beforeVersion4(model)));
    Json.Malformed.unless(version >= 1 && whole, "its version or checksum is wrong");
    OlderFormats.complete(model);
    return model;
  }

  private static InputException notAModel(String file) {
    return new InputException(
        Code.NOT_A_MODEL,
        "%s is not a Cavity model file. Make one with fit {out}.",
        Place.in(file));
  }

  private static String checksum(Json model) {
    CRC32 crc = new CRC32();
    OutputStream counted = new CheckedOutputStream(OutputStream.nullOutputStream(), crc);
    JsonText.write(model, new OutputStreamWriter(counted, StandardCharsets.UTF_8));
    return Long.toHexString(crc.getValue());
  }
}
