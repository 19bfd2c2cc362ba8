package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.model.Trainer;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.cell.Limits;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Omission;
import io.cavity.table.inspection.Inspection;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * All that the driver learns of the rows: a sample that holds every class, or a number's least and
 * greatest value, and the encoding. Neither depends on the order of the rows or on their
 * partitioning.
 */
record Survey(Table sample, Encoding encoding, List<Notice> notices) {
  /** The model records the name of the sample as that of its data. */
  private static final String SOURCE = "a DataFrame";

  private static final int MOST_CELLS = 10_000_000;
  private static final int ROWS_OF_A_CLASS = 10;

  /** Above the limits on classes and on categories, with room for several spellings. */
  private static final int MOST_VALUES = 2_000;

  /** About as many as a local fit tunes on. */
  private static final int ROWS_TO_JUDGE_TEXT = 1_700;

  /** The label is the last column of the layout. An encoding that is given is kept. */
  static Survey of(
      JavaRDD<FrameRow> lines,
      FrameLayout layout,
      Schema schema,
      Optional<Encoding> given,
      int mostRows,
      long seed) {
    int label = layout.slot(layout.label());
    JavaRDD<FrameRow> labelled =
        lines.filter(line -> !line.text(label).isBlank() && !layout.isWeightless(line));
    int rows = Math.min(mostRows, Math.max(500, MOST_CELLS / layout.width()));
    Sieve first =
        new Sieve(seed, rows, List.of(label), MOST_VALUES, ROWS_OF_A_CLASS).over(labelled);
    List<FrameRow> sample = first.draw.lines();
    if (sample.isEmpty()) {
      throw new InputException(Code.TOO_FEW_ROWS, "The data has no rows with a label.");
    }
    Map<Long, FrameRow> taken = new TreeMap<>();
    first.draw.putInto(taken);
    int drawn = sample.size();
    extend(sample, taken, first.rare());
    LabelKind kind =
        given
            .map(encoding -> encoding.label().kind())
            .orElseGet(() -> Encoding.kindOf(layout.table("the sample", sample), schema));
    if (kind == LabelKind.NUMBER && !first.draw.isWhole()) {
      // Rows for each rare value would give the sample longer tails than the rows have.
      sample.subList(drawn, sample.size()).clear();
      taken.clear();
      first.draw.putInto(taken);
      extend(sample, taken, extremes(labelled, label, seed));
    }
    if (given.isPresent()) {
      return new Survey(layout.table(SOURCE, sample), given.get(), List.of());
    }
    Schema settled = kind == LabelKind.NUMBER ? schema.target(kind) : schema;
    Survey survey = fitted(layout, sample, settled);
    if (first.draw.isWhole()) {
      return survey;
    }

    // The sample may have missed a category, or all the variety of a column that rarely varies.
    List<Integer> idle =
        survey.encoding.inputs().omitted().entrySet().stream()
            .filter(out -> out.getValue().isIdle())
            .map(out -> layout.slot(out.getKey()))
            .toList();
    if (!idle.isEmpty()
        && extend(sample, taken, new Sieve(seed, 1, idle, 3, 1).over(labelled).rare())) {
      survey = fitted(layout, sample, settled);
    }
    Table table = survey.sample;
    List<Integer> categories =
        survey.encoding.features().stream()
            .filter(f -> f.type() == Feature.Type.CATEGORY || f.type() == Feature.Type.BOOLEAN)
            .map(feature -> layout.slot(table.column(feature.column())))
            .toList();
    if (categories.isEmpty()) {
      return survey;
    }
    Sieve last = new Sieve(seed, 1, categories, MOST_VALUES, 1).over(labelled);
    Table rare = layout.table("the sample", List.copyOf(last.rare().values()));
    return new Survey(
        table, survey.encoding.grownBy(rare, noNews -> {}).encoding(), survey.notices);
  }

  /**
   * The rows of the least and the greatest number, by their hash. They show any floor or ceiling to
   * be one.
   */
  private static Map<Long, FrameRow> extremes(JavaRDD<FrameRow> lines, int slot, long seed) {
    Map<Long, FrameRow> found = new TreeMap<>();
    lines
        .filter(line -> !Double.isNaN(line.number(slot)))
        .flatMapToPair(
            line ->
                Stream.of(-1, 1)
                    .map(side -> new Tuple2<>(side, new Tuple2<>(side * line.number(slot), line)))
                    .iterator())
        .reduceByKey(
            (a, b) ->
                a._1() > b._1() || (a._1() >= b._1() && a._2().hash(seed) < b._2().hash(seed))
                    ? a
                    : b,
            1)
        .values()
        .collect()
        .forEach(end -> found.put(end._2().hash(seed), end._2()));
    return found;
  }

  /**
   * Of all labelled rows that have any weight, since a sample may miss the few that hold most of
   * it. The sums are exact. Bad cells are left for the encoder to refuse.
   */
  double meanWeight(JavaRDD<FrameRow> lines, FrameLayout layout) {
    if (!layout.isWeighted()) {
      return 1;
    }
    int label = layout.slot(layout.label());
    // A number has too many values to collect, and every marker of a missing one is a word.
    boolean isNumber = encoding.label().kind() == LabelKind.NUMBER;
    Map<String, BigDecimal[]> byLabel =
        lines
            .mapToPair(
                line ->
                    new Tuple2<>(
                        isNumber && !Double.isNaN(line.number(label)) ? "0" : line.text(label),
                        layout.weight(line)))
            .filter(row -> row._2() > 0 && Limits.isWeight(row._2()))
            .mapValues(weight -> new BigDecimal[] {new BigDecimal(weight), BigDecimal.ONE})
            .reduceByKey(Survey::plus)
            .collectAsMap();
    return byLabel.entrySet().stream()
        .filter(sums -> !encoding.isMissingLabel(sums.getKey()))
        .map(Map.Entry::getValue)
        .reduce(Survey::plus)
        .map(sums -> sums[0].divide(sums[1], MathContext.DECIMAL128).doubleValue())
        .orElse(1.0);
  }

  private static BigDecimal[] plus(BigDecimal[] sums, BigDecimal[] more) {
    return new BigDecimal[] {sums[0].add(more[0]), sums[1].add(more[1])};
  }

  private static boolean extend(
      List<FrameRow> sample, Map<Long, FrameRow> taken, Map<Long, FrameRow> more) {
    more.keySet().removeAll(taken.keySet());
    taken.putAll(more);
    return sample.addAll(more.values());
  }

  private static Survey fitted(FrameLayout layout, List<FrameRow> sample, Schema schema) {
    List<Notice> notices = new ArrayList<>();
    Table table = layout.table("the sample", sample);
    Encoding encoding = Encoding.fit(table, schema, notices::add);
    // Missing cells and labels are counted later, over all rows.
    notices.removeIf(Warnings::isTally);
    Inspection inspection = encoding.inspect(table);
    notices.addAll(inspection.look());
    // Rows that are spread over a cluster cannot be held out together.
    if (inspection.hasManyCopies()) {
      notices.add(
          Notice.of(
              Code.REPEATED_ROWS,
              "Many rows are copies of others, which flatters leave-one-out. To keep one of each, call dropDuplicates."));
    }
    String shared =
        "Rows with the same %s vouch for each other, which flatters leave-one-out. Test the model on rows with other ids.";
    encoding
        .groupColumn()
        .ifPresent(id -> notices.add(Notice.of(Code.REPEATED_IDS, shared, Place.quote(id))));
    return new Survey(layout.table(SOURCE, sample), encoding, notices);
  }

  /** Without the texts that a dense fit to some of the sample leaves out. */
  Survey withoutIdleText(Trainer trainer) {
    if (encoding.inputs().texts().isEmpty()) {
      return this;
    }
    int[] strata = encoding.encoder().labels(sample);
    int step = 1 + sample.rowCount() / ROWS_TO_JUDGE_TEXT;
    Map<Integer, Integer> seen = new HashMap<>();
    int[] some =
        IntStream.range(0, strata.length)
            .filter(row -> (seen.merge(strata[row], 1, Integer::sum) - 1) % step == 0)
            .toArray();
    Model local =
        trainer.switchedTo(Method.TAP).presuming(encoding.label().kind()).model(sample.rows(some));
    Encoding rest = encoding;
    List<Notice> all = new ArrayList<>(notices);
    for (String text : encoding.inputs().texts()) {
      if (local.encoding().inputs().omitted().get(text) == Omission.IDLE_TEXT) {
        rest = rest.withoutIdle(text);
        all.add(Encoding.idleText(SOURCE, text));
      }
    }
    return new Survey(sample, rest, all);
  }
}
