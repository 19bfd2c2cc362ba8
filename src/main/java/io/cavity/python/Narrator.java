package io.cavity.python;

import io.cavity.Progress;
import io.cavity.io.Json;

/** Tells of long work on standard error, in a line every few seconds, if the call is verbose. */
final class Narrator implements Progress {
  private static final long PAUSE_NANOS = 2_000_000_000L;

  private long last = System.nanoTime();

  static Progress of(Message call) {
    return call.head().find("verbose").filter(Json::flag).isPresent() ? new Narrator() : NONE;
  }

  @Override
  public void update(String task, double fraction) {
    status(task + ": " + Math.round(100 * fraction) + " %");
  }

  @Override
  public synchronized void status(String text) {
    if (System.nanoTime() - last >= PAUSE_NANOS) {
      last = System.nanoTime();
      System.err.println(text);
    }
  }
}
