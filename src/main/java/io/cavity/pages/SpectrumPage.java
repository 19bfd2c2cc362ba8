package io.cavity.pages;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.olm.Spectrum;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** What {@code theory olm sample} shows. */
public final class SpectrumPage {
  private static final int LINES_SHOWN = 10;

  /** A sample under its name, with its Δ if it was simulated. */
  public record Sample(String name, OptionalDouble delta, Spectrum spectrum) {}

  private SpectrumPage() {}

  /**
   * One row for each sample.
   *
   * @param whole whether the main table is instead the whole spectrum of each
   */
  public static Page of(List<Sample> samples, boolean whole, List<Notice> earlier) {
    Grid summary = new Grid();
    Grid lines = new Grid();
    Axis ranks = new Axis("rank", Scale.DECADES);
    Chart chart = new Chart("Rank and frequency", ranks, new Axis("count", Scale.DECADES));
    List<Notice> notices = new ArrayList<>(earlier);
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      List<Spectrum.Line> all = sample.spectrum.lines();
      Grid own = new Grid();
      for (int j = 1; j <= all.size(); j++) {
        Spectrum.Line line = all.get(all.size() - j);
        own.row().count("k", line.count()).count("m_k", line.states());
        if (whole || j <= LINES_SHOWN) {
          lines
              .row()
              .text("sample", sample.name)
              .count("k", line.count())
              .count("m_k", line.states());
        }
      }
      fill(summary.row(), sample).hidden("spectrum", own.json());
      draw(chart, sample, i, samples.size() == 1);
      if (!sample.spectrum.supportsZipf()) {
        String template =
            "%s: fewer than ten states occur ten times, which is too few for a Zipf exponent to mean much.";
        notices.add(Notice.of(Code.APPROXIMATE_RESULT, template, Place.in(sample.name)));
      }
    }
    Notice cut = Notice.of(Code.NOT_SHOWN, " (the start; {spectrum} gives all)");
    return new Page("Resolution and relevance")
        .heading("Resolution and relevance, in nats")
        .table(summary.table())
        .explain(
            "Resolution is how finely the sample is divided. Relevance is how much the frequencies of its states differ, which is the part that can say something about the source. Zipf's law is an exponent of 1.")
        .chart(chart)
        .heading("Spectrum: m_k states occur k times" + (whole ? "" : cut.text()))
        .table(lines.table())
        .main(whole ? lines : summary, chart)
        .warn(notices);
  }

  private static Grid.Row fill(Grid.Row row, Sample sample) {
    Spectrum spectrum = sample.spectrum;
    row.text("sample", sample.name);
    sample.delta.ifPresent(delta -> row.hidden("delta", delta));
    row.count("N", spectrum.trials())
        .count("distinct", spectrum.distinct())
        .number("resolution", spectrum.resolution(), 6)
        .number("relevance", spectrum.relevance(), 6);
    for (int k = 1; k <= 3; k++) {
      row.hidden("m" + k, (double) spectrum.statesSeen(k));
    }
    spectrum
        .zipf()
        .ifPresent(
            zipf ->
                row.number("Zipf exponent", zipf.exponent().mean(), 3)
                    .number("standard error", zipf.exponent().standardError(), 3)
                    .count("ranks fitted", zipf.lastRank()));
    return row;
  }

  /** States of one count are a level stretch, so its two ends are enough. */
  private static void draw(Chart chart, Sample sample, int shade, boolean withFit) {
    List<Spectrum.Line> lines = sample.spectrum.lines();
    DoubleStream.Builder ranks = DoubleStream.builder();
    DoubleStream.Builder counts = DoubleStream.builder();
    for (Spectrum.Line line : lines) {
      ranks.add((double) (line.lastRank() - line.states() + 1)).add((double) line.lastRank());
      counts.add((double) line.count()).add((double) line.count());
    }
    Style style = lines.size() > 20 ? Style.LINE : Style.LINE_WITH_POINTS;
    chart.add(sample.name, style, shade, ranks.build().toArray(), counts.build().toArray());
    sample.spectrum.zipf().filter(zipf -> withFit).ifPresent(zipf -> draw(chart, zipf));
  }

  private static void draw(Chart chart, Spectrum.Zipf zipf) {
    double top = Math.exp(zipf.intercept());
    double last = top * Math.pow(zipf.lastRank(), -zipf.exponent().mean());
    chart.guide("power law", 1, top, zipf.lastRank(), last);
  }
}
