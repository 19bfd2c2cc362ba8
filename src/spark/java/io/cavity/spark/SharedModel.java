package io.cavity.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.io.Audience;
import io.cavity.io.WholeFile;
import io.cavity.linalg.Backend;
import io.cavity.model.Models;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A model file's bytes, which each process parses once. */
final class SharedModel implements Serializable {
  static final FsPermission PRIVATE_FILE = new FsPermission("600");

  private final String name;
  private final byte[] bytes;
  private transient @Nullable Model parsed;
  private transient @Nullable Backend parsedFor;

  private SharedModel(String name, byte[] bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  static SharedModel of(Model model) {
    StringWriter text = new StringWriter();
    Uncheck.run(() -> ModelFile.write(text, model));
    return new SharedModel("the model", text.toString().getBytes(UTF_8));
  }

  /** From any file system that Spark can reach. */
  static SharedModel read(SparkSession spark, String file) {
    Path path = new Path(file);
    try (InputStream in = fileSystem(spark, path).open(path)) {
      return new SharedModel(file, in.readAllBytes());
    } catch (FileNotFoundException e) {
      throw new InputException(
          Notice.of(Code.NO_SUCH_FILE, "There is no model file at %s.", Place.in(file)), e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** An older file stays until the new one is whole. */
  void write(SparkSession spark, String file) {
    Path path = new Path(file);
    Path part = path.suffix("." + UUID.randomUUID() + ".part");
    try {
      FileSystem files = fileSystem(spark, path);
      if (files.exists(path) && files.getFileStatus(path).isDirectory()) {
        throw new IOException("it is a directory");
      }
      if (files instanceof RawLocalFileSystem local) {
        files.mkdirs(files.makeQualified(path).getParent());
        WholeFile.writeBytes(local.pathToFile(path).toPath(), bytes);
        return;
      }
      try {
        try (OutputStream out = createLike(files, path, part)) {
          out.write(bytes);
        }
        replace(files, part, path);
      } finally {
        files.delete(part, false);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  /** Opens a draft with the owner, group and mode of a file, within the current audience. */
  private static OutputStream createLike(FileSystem files, Path file, Path draft)
      throws IOException {
    boolean isOpen = Audience.current().isEveryone();
    if (!files.exists(file)) {
      return isOpen ? files.create(draft) : FileSystem.create(files, draft, PRIVATE_FILE);
    }
    FileStatus old = files.getFileStatus(file);
    OutputStream out = FileSystem.create(files, draft, PRIVATE_FILE);
    try {
      files.setOwner(draft, null, old.getGroup());
      files.setPermission(draft, isOpen ? old.getPermission() : PRIVATE_FILE);
      files.setOwner(draft, old.getOwner(), null);
    } catch (AccessControlException onlyForTheSuperuser) {
      // The draft stays this user's, and no more open than the old file.
    }
    return out;
  }

  /**
   * Where a rename does not replace, the old file steps aside, and comes back if the new one fails.
   */
  static void replace(FileSystem files, Path part, Path path) throws IOException {
    if (files.rename(part, path)) {
      return;
    }
    Path aside = part.suffix(".old");
    if (!files.rename(path, aside)) {
      throw new IOException("it cannot be replaced");
    }
    boolean isReplaced = false;
    try {
      isReplaced = files.rename(part, path);
    } finally {
      if (isReplaced) {
        files.delete(aside, false);
      } else {
        files.rename(aside, path);
      }
    }
    if (!isReplaced) {
      throw new IOException(
          "it cannot be replaced. The old model is at " + (files.exists(aside) ? aside : path));
    }
  }

  /** Without Hadoop's side file of checksums, which an update by the command line would outdate. */
  static FileSystem fileSystem(SparkSession spark, Path path) throws IOException {
    FileSystem files = path.getFileSystem(spark.sessionState().newHadoopConf());
    return files instanceof LocalFileSystem local ? local.getRaw() : files;
  }

  /** It computes on one thread, since Spark runs a task on each core. */
  synchronized Model model(Backend backend) {
    if (parsed == null || parsedFor != backend) {
      parsed = Models.read(new ByteArrayInputStream(bytes), name, backend, 1);
      parsedFor = backend;
    }
    return parsed;
  }
}
