package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.cli.Writes;
import io.cavity.io.Audience;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.sql.SparkSession;

/** The command line's guard for outputs, on any file system that Spark can reach. */
final class JobFiles {
  private static final FsPermission PRIVATE_FILE = new FsPermission("600");
  private static final FsPermission PRIVATE_FOLDER = new FsPermission("700");

  private final SparkSession spark;

  /** Every file and folder that the job reads, without links. */
  private final List<String> inputs = new ArrayList<>();

  private Audience audience = Audience.EVERYONE;

  /** Each pattern names files or folders that the job reads. */
  JobFiles(SparkSession spark, String... patterns) throws IOException {
    this.spark = spark;
    for (String pattern : patterns) {
      FileSystem files = fileSystem(pattern);
      FileStatus[] found = files.globStatus(new Path(pattern));
      add(files, found == null ? new FileStatus[0] : found);
    }
  }

  private void add(FileSystem files, FileStatus[] entries) throws IOException {
    for (FileStatus entry : entries) {
      inputs.add(realName(files, entry.getPath()));
      audience = audience.and(audienceOf(files, entry));
      if (entry.isDirectory()) {
        add(files, files.listStatus(entry.getPath()));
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

  private static String realName(FileSystem files, Path path) throws IOException {
    return files instanceof RawLocalFileSystem local
        ? local.pathToFile(path).getCanonicalPath()
        : files.makeQualified(path).toString();
  }

  /** Those who may read all the inputs. */
  Audience audience() {
    return audience;
  }

  void requireRoomForModel(String out, boolean isForced) throws IOException {
    requireApart(out);
    FileSystem files = fileSystem(out);
    Path file = new Path(out);
    if (files.exists(file)) {
      if (files.getFileStatus(file).isDirectory()) {
        throw Writes.Kind.overwrites("out", out, "a directory");
      }
      try (InputStream old = files.open(file)) {
        Writes.Kind.MODEL.requireRoom("out", out, old, () -> isForced);
      }
    }
    Writes.Kind.MODEL.requireName("out", out);
  }

  /** A directory is never replaced. An empty one will do, since a failed job leaves one. */
  void requireRoomForRows(String out) throws IOException {
    requireApart(out);
    FileSystem files = fileSystem(out);
    Path folder = new Path(out);
    if (files.exists(folder) && files.listStatus(folder).length > 0) {
      throw new InputException(
          Code.WOULD_OVERWRITE, "{out} %s exists already. Name a new directory.", Place.in(out));
    }
    Writes.Kind.ROWS.requireName("out", folder);
  }

  /** A new file in an input's folder would be read as a part of it from then on. */
  private void requireApart(String out) throws IOException {
    String target = realName(fileSystem(out), new Path(out)) + "/";
    if (inputs.stream().anyMatch(input -> target.startsWith(input + "/"))) {
      throw Writes.Kind.overwrites("out", out, "an input, or a part of its directory");
    }
  }

  /** Closed before any row is in it, unless everyone may read the inputs. */
  void makeFolder(String out) throws IOException {
    if (!audience.isEveryone()) {
      fileSystem(out).mkdirs(new Path(out));
      fileSystem(out).setPermission(new Path(out), PRIVATE_FOLDER);
    }
  }

  /** Closes the folder's files too, which may be moved out of it. */
  void restrict(String out) throws IOException {
    if (!audience.isEveryone()) {
      for (FileStatus part : fileSystem(out).listStatus(new Path(out))) {
        fileSystem(out).setPermission(part.getPath(), PRIVATE_FILE);
      }
    }
  }

  /** Opens a draft with the owner, group and mode of a file, within the current audience. */
  static OutputStream createLike(FileSystem files, Path file, Path draft) throws IOException {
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

  private FileSystem fileSystem(String path) throws IOException {
    return SharedModel.fileSystem(spark, new Path(path));
  }
}
