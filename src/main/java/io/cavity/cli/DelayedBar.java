package io.cavity.cli;

import io.cavity.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar with the time left, which appears only once the work has proved long, and leaves
 * no trace.
 */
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
              .startsFrom(Math.round(100 * fraction), Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(250)
              .continuousUpdate()
              .setEtaFunction(DelayedBar::timeLeft)
              .setConsumer(line)
              .build();
    }
    shown.stepTo(Math.max(shown.getCurrent(), Math.round(100 * fraction)));
  }

  /** At the pace since the bar appeared, which is unknown until it has moved. */
  private static Optional<Duration> timeLeft(ProgressState bar) {
    long moved = bar.getCurrent() - bar.getStart();
    return moved <= 0
        ? Optional.empty()
        : Optional.of(
            bar.getElapsedAfterStart()
                .multipliedBy(bar.getMax() - bar.getCurrent())
                .dividedBy(moved));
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
