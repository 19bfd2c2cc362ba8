package io.cavity.cli;

import io.cavity.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears only once the work has proved long, and leaves no trace. */
final class DelayedBar implements Progress {
  static final Duration PATIENCE = Duration.ofMillis(700);
  private static final int WIDTH = 72;

  private final PrintWriter err;
  private final long showAt;
  private @Nullable ProgressBar shown;
  private boolean hasStatus;
  private Line line = new Line();

  DelayedBar(PrintWriter err, Duration patience) {
    this.err = err;
    this.showAt = System.nanoTime() + patience.toNanos();
  }

  @Override
  public synchronized void update(String task, double fraction) {
    if (System.nanoTime() - showAt < 0) {
      return;
    }
    if (shown == null || !shown.getTaskName().equals(task)) {
      clear();
      shown =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(100)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .continuousUpdate()
              .hideEta()
              .setConsumer(line)
              .build();
    }
    shown.stepTo(Math.max(shown.getCurrent(), Math.round(100 * fraction)));
  }

  @Override
  public synchronized void status(String text) {
    if (System.nanoTime() - showAt >= 0) {
      if (shown != null) {
        clear();
      }
      line.accept(text + " ".repeat(Math.max(0, WIDTH - text.length())));
      hasStatus = true;
    }
  }

  synchronized void clear() {
    if (shown != null) {
      shown.close();
    }
    if (shown != null || hasStatus) {
      shown = null;
      hasStatus = false;
      line.close();
      line = new Line();
    }
  }

  /** One line of the terminal, drawn over and over. */
  private final class Line implements ProgressBarConsumer {
    private boolean closed;

    @Override
    public int getMaxRenderedLength() {
      return WIDTH;
    }

    @Override
    public synchronized void accept(String text) {
      if (!closed) {
        err.print("\r" + text);
        err.flush();
      }
    }

    @Override
    public synchronized void close() {
      accept(" ".repeat(WIDTH) + "\r");
      closed = true;
    }
  }
}
