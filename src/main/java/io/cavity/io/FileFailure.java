package io.cavity.io;

import io.cavity.Notice;
import java.io.IOException;
import java.io.UncheckedIOException;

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
}
