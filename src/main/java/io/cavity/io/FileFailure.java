package io.cavity.io;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A file failed while it was read or written. The message names it, and is fit for a user. */
public final class FileFailure extends UncheckedIOException {
  private final Notice notice;

  public FileFailure(Notice notice, IOException cause) {
    super(notice.text(), cause);
    this.notice = notice;
  }

  public Notice notice() {
    return notice;
  }

  static FileFailure ofWriting(Path file, IOException cause, String state) {
    String template = "Cannot write %s: %s. %s.";
    return new FileFailure(
        Notice.of(Code.UNWRITABLE_FILE, template, Place.in(file), cause.getMessage(), state),
        cause);
  }
}
