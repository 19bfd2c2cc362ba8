package io.cavity.theory.olm;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.theory.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * How often a sample's states occur: m_k of them are seen k times. Entropies are in nats.
 * Immutable.
 */
public final class Spectrum {
  private static final int MOST_RANKS = 1000;
  private static final int LEAST_RANKS = 10;

  /** Smaller counts are bent by sampling noise. */
  private static final int RELIABLE_COUNT = 10;

  /**
   * So many states that were each seen so many times. They end at this rank, the commonest being 1.
   */
  public record Line(long count, long states, long lastRank) {}

  /** A line ln count = intercept − exponent · ln rank, through the ranks from 1 to the last. */
  public record Zipf(Estimate exponent, double intercept, int lastRank) {}

  private final List<Line> lines = new ArrayList<>();
  private final long trials;

  /** From how often each state was seen. */
  public Spectrum(LongStream counts) {
    NavigableMap<Long, Long> statesByCount = new TreeMap<>();
    counts.forEach(count -> statesByCount.merge(count, 1L, Long::sum));
    if (statesByCount.isEmpty()) {
      throw new InputException(Code.TOO_FEW_ROWS, "The sample is empty.");
    }
    Require.atLeast("A count", 1, statesByCount.firstKey());
    long rank = 0;
    for (Map.Entry<Long, Long> entry : statesByCount.descendingMap().entrySet()) {
      rank += entry.getValue();
      lines.add(new Line(entry.getKey(), entry.getValue(), rank));
    }
    trials = lines.stream().mapToLong(line -> line.count * line.states).sum();
  }

  /** From the trials themselves, of which equal ones are one state. */
  public static <T> Spectrum of(Stream<T> trials) {
    Map<T, Long> counts = new HashMap<>();
    trials.forEachOrdered(state -> counts.merge(state, 1L, Long::sum));
    return new Spectrum(counts.values().stream().mapToLong(count -> count));
  }

  /** The size N of the sample. */
  public long trials() {
    return trials;
  }

  public long distinct() {
    return lines.get(lines.size() - 1).lastRank;
  }

  /** From the commonest states down. */
  public List<Line> lines() {
    return Collections.unmodifiableList(lines);
  }

  /** How many states occur exactly k times, m_k. */
  public long statesSeen(long times) {
    return lines.stream().filter(line -> line.count == times).mapToLong(Line::states).sum();
  }

  /** Ĥ[s], the entropy of a trial's state. */
  public double resolution() {
    return lines.stream()
        .mapToDouble(line -> share(line) * Math.log((double) trials / line.count))
        .sum();
  }

  /** Ĥ[k], the entropy of how often a trial's state occurs. */
  public double relevance() {
    return lines.stream().mapToDouble(line -> share(line) * Math.log(1 / share(line))).sum();
  }

  private double share(Line line) {
    return (double) (line.count * line.states) / trials;
  }

  /**
   * Least squares over the states seen ten times or more, but over 10 ranks at least and 1,000 at
   * most. Ranked counts are not independent, so the regression's own error is far too small; the
   * error given adds √(2/ranks) of the exponent, its spread under a true power law. Empty below
   * three states.
   */
  public Optional<Zipf> zipf() {
    long reliable =
        lines.stream().filter(line -> line.count >= RELIABLE_COUNT).mapToLong(Line::states).sum();
    int ranks = (int) Math.min(distinct(), Math.max(LEAST_RANKS, Math.min(MOST_RANKS, reliable)));
    if (ranks < 3) {
      return Optional.empty();
    }
    SimpleRegression fit = new SimpleRegression();
    for (int rank = 1, line = 0; rank <= ranks; rank++) {
      line += rank > lines.get(line).lastRank ? 1 : 0;
      fit.addData(Math.log(rank), Math.log((double) lines.get(line).count));
    }
    double exponent = 0 - fit.getSlope();
    double error = Math.hypot(fit.getSlopeStdErr(), exponent * Math.sqrt(2.0 / ranks));
    return Optional.of(new Zipf(new Estimate(exponent, error), fit.getIntercept(), ranks));
  }

  /** Whether every rank that {@link #zipf} used has a count that can be relied on. */
  public boolean supportsZipf() {
    return lines.stream()
        .anyMatch(line -> line.count >= RELIABLE_COUNT && line.lastRank >= LEAST_RANKS);
  }
}
