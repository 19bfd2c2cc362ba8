package io.cavity.model;

import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.linalg.Algebra;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PushbackInputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * The envelope of a model file: its format, version and checksum. The checksum is of the content as
 * Cavity writes it, so the file survives reformatting but not a changed digit.
 */
final class ModelFile {
  static final int VERSION = 2;
  private static final String FORMAT = "cavity-model";

  private ModelFile() {}

  static void write(Writer out, Parts parts, Link link) throws IOException {
    Json model = ModelJson.write(parts, link);
    Json envelope =
        Json.object()
            .put("format", FORMAT)
            .put("version", VERSION)
            .put("crc32", checksum(model))
            .put("model", model);
    JsonText.write(envelope, out);
    out.write('\n');
  }

  static Classifier read(Path file, Algebra algebra) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), algebra);
    } catch (NoSuchFileException e) {
      throw new InputException("There is no model file " + file + ". Make one with fit --out.", e);
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  private static InputException unreadable(String file, IOException cause) {
    return new InputException(
        "Cannot read the model file " + file + ": " + cause.getMessage() + ".", cause);
  }

  static Classifier read(InputStream bytes, String file, Algebra algebra) {
    try {
      PushbackInputStream in = new PushbackInputStream(bytes);
      int first = in.read();
      if (first >= 0 && first != '{' && first != 0xEF && !Character.isWhitespace(first)) {
        throw notAModel(file);
      }
      if (first >= 0) {
        in.unread(first);
      }
      return ModelJson.read(open(file, JsonText.read(in)), algebra);
    } catch (IOException e) {
      throw unreadable(file, e);
    } catch (Json.Malformed e) {
      throw new InputException(
          "The model file %s is damaged: %s. Restore it from a copy, or fit again."
              .formatted(file, e.getMessage()),
          e);
    }
  }

  /**
   * A file that is absent or empty counts as a model, for {@link #read} to report. A pipe is a
   * table.
   */
  static boolean looksLikeOne(Path file) {
    if (!Files.isRegularFile(file)) {
      return !file.toString().equals("-") && (!Files.exists(file) || Files.isDirectory(file));
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(64), StandardCharsets.UTF_8)
          .matches("(?s)\\uFEFF?\\s*(\\{.*)?");
    } catch (IOException e) {
      return true;
    }
  }

  private static Json open(String file, Json envelope) {
    if (!envelope.find("format").equals(Optional.of(new Json.Text(FORMAT)))) {
      throw notAModel(file);
    }
    int version = envelope.get("version").integer();
    if (version > VERSION) {
      throw new InputException(
          "The model file %s has format version %s, which is newer than this Cavity reads (%s). Upgrade Cavity."
              .formatted(file, version, VERSION));
    }
    Json model = envelope.get("model");
    if (version < 1 || !envelope.get("crc32").text().equals(checksum(model))) {
      throw new Json.Malformed("its version or checksum is wrong");
    }
    return model;
  }

  private static InputException notAModel(String file) {
    return new InputException(file + " is not a Cavity model file. Make one with fit --out.");
  }

  static String checksum(Json model) {
    CRC32 crc = new CRC32();
    OutputStream counted = new CheckedOutputStream(OutputStream.nullOutputStream(), crc);
    JsonText.write(model, new OutputStreamWriter(counted, StandardCharsets.UTF_8));
    return Long.toHexString(crc.getValue());
  }
}
