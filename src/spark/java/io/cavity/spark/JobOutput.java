package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.cli.Writes;
import io.cavity.io.Audience;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.SparkSession;

/** The command line's guard for an output, on any file system that Spark can reach. */
final class JobOutput {
  private final String name;
  private final Path path;
  private final FileSystem files;

  /** Those who may read all the inputs. */
  private Audience audience = Audience.EVERYONE;

  /** Each pattern names files or folders that the job reads. */
  JobOutput(SparkSession spark, String name, String... inputs) throws IOException {
    this.name = name;
    this.path = new Path(name);
    this.files = SharedModel.fileSystem(spark, path);
    for (String pattern : inputs) {
      FileSystem source = SharedModel.fileSystem(spark, new Path(pattern));
      FileStatus[] found = source.globStatus(new Path(pattern));
      guard(source, found == null ? new FileStatus[0] : found, realName(files, path));
    }
  }

  /** A new file in an input's folder would be read as a part of it from then on. */
  private void guard(FileSystem source, FileStatus[] inputs, String output) throws IOException {
    for (FileStatus input : inputs) {
      if (output.startsWith(realName(source, input.getPath()))) {
        throw Writes.Kind.overwrites("out", name, "an input, or a part of its directory");
      }
      audience = audience.and(audienceOf(source, input));
      if (input.isDirectory()) {
        guard(source, source.listStatus(input.getPath()), output);
      }
    }
  }

  private static Audience audienceOf(FileSystem files, FileStatus entry) {
    if (files instanceof RawLocalFileSystem local) { // which would start a process for each file
      return Audience.of(local.pathToFile(entry.getPath()).toPath());
    }
    FsPermission mode = entry.getPermission();
    return Audience.of(
        mode.getGroupAction().implies(FsAction.READ),
        mode.getOtherAction().implies(FsAction.READ),
        entry.getGroup());
  }

  /** Without links, and with a slash at the end. */
  private static String realName(FileSystem files, Path path) throws IOException {
    return files instanceof RawLocalFileSystem local
        ? local.pathToFile(path).getCanonicalPath() + "/"
        : files.makeQualified(path) + "/";
  }

  void requireRoomForModel(boolean isForced) throws IOException {
    if (files.exists(path)) {
      if (files.getFileStatus(path).isDirectory()) {
        throw Writes.Kind.overwrites("out", name, "a directory");
      }
      try (InputStream old = files.open(path)) {
        Writes.Kind.MODEL.requireRoom("out", name, old, () -> isForced);
      }
    }
    Writes.Kind.MODEL.requireName("out", name);
  }

  void save(SparkSession spark, SharedModel model) {
    audience.limit(() -> model.write(spark, name));
  }

  /** A directory is never replaced. An empty one will do, since a failed job leaves one. */
  void requireRoomForRows() throws IOException {
    if (files.exists(path) && files.listStatus(path).length > 0) {
      throw new InputException(
          Code.WOULD_OVERWRITE, "{out} %s exists already. Name a new directory.", Place.in(name));
    }
    Writes.Kind.ROWS.requireName("out", path);
  }

  /**
   * Unless everyone may read the inputs, the folder is closed before any row is in it. So are then
   * its files, which may be moved out of it.
   */
  void fillFolder(Runnable writing) throws IOException {
    if (audience.isEveryone()) {
      writing.run();
      return;
    }
    files.mkdirs(path);
    files.setPermission(path, new FsPermission("700"));
    writing.run();
    for (FileStatus part : files.listStatus(path)) {
      files.setPermission(part.getPath(), SharedModel.PRIVATE_FILE);
    }
  }
}
