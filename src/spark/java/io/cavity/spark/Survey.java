package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.encoding.Feature;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;

/**
 * All that the driver learns of the rows: a sample that holds every class, and the encoding.
 * Neither depends on the order of the rows or on their partitioning.
 */
record Survey(Table sample, Encoding encoding, List<Notice> notices) {
  /** The model records the name of the sample as that of its data. */
  private static final String SOURCE = "a DataFrame";

  private static final int MOST_CELLS = 10_000_000;
  private static final int ROWS_OF_A_CLASS = 10;

  /** Above the limits on classes and on categories, with room for several spellings. */
  private static final int MOST_VALUES = 2_000;

  /** The label is the last column of the layout. An encoding that is given is kept. */
  static Survey of(
      JavaRDD<FrameRow> lines,
      FrameLayout layout,
      Schema schema,
      Optional<Encoding> given,
      int mostRows,
      long seed) {
    List<String> names = layout.names();
    int label = layout.slot(names.get(names.size() - 1));
    JavaRDD<FrameRow> labelled =
        lines.filter(
            line -> !FrameLayout.text(line, label).isBlank() && !layout.isWeightless(line));
    Sieve first = new Sieve(seed, Math.min(mostRows, Math.max(500, MOST_CELLS / names.size())));
    first.strata.add(new RowsByValue(label, MOST_VALUES, ROWS_OF_A_CLASS));
    first = first.over(labelled);
    List<FrameRow> sample = first.draw.lines();
    if (sample.isEmpty()) {
      throw new InputException(Code.TOO_FEW_ROWS, "The data has no rows with a label.");
    }
    Map<Long, FrameRow> taken = new TreeMap<>();
    first.draw.putInto(taken);
    extend(sample, taken, first.rare());
    if (given.isPresent()) {
      return new Survey(layout.table(SOURCE, sample), given.get(), List.of());
    }
    Survey survey = fitted(layout, sample, schema);
    if (first.draw.isWhole()) {
      return survey;
    }

    // The sample may have missed a category, or all the variety of a column that rarely varies.
    Sieve second = new Sieve(seed, 1);
    survey.encoding.inputs().omitted().entrySet().stream()
        .filter(out -> out.getValue().isIdle())
        .map(Map.Entry::getKey)
        .forEach(column -> second.strata.add(new RowsByValue(layout.slot(column), 3, 1)));
    if (!second.strata.isEmpty() && extend(sample, taken, second.over(labelled).rare())) {
      survey = fitted(layout, sample, schema);
    }
    Table table = survey.sample;
    Sieve third = new Sieve(seed, 1);
    survey.encoding.features().stream()
        .filter(f -> f.type() == Feature.Type.CATEGORY || f.type() == Feature.Type.BOOLEAN)
        .map(feature -> layout.slot(table.column(feature.column())))
        .forEach(slot -> third.strata.add(new RowsByValue(slot, MOST_VALUES, 1)));
    if (third.strata.isEmpty()) {
      return survey;
    }
    Table rare = layout.table("the sample", List.copyOf(third.over(labelled).rare().values()));
    List<Notice> noNews = new ArrayList<>();
    return new Survey(table, survey.encoding.grownBy(rare, noNews::add).encoding(), survey.notices);
  }

  private static boolean extend(
      List<FrameRow> sample, Map<Long, FrameRow> taken, Map<Long, FrameRow> more) {
    more.keySet().removeAll(taken.keySet());
    taken.putAll(more);
    return sample.addAll(more.values());
  }

  private static Survey fitted(FrameLayout layout, List<FrameRow> sample, Schema schema) {
    List<Notice> notices = new ArrayList<>();
    Encoding encoding = Encoding.fit(layout.table("the sample", sample), schema, notices::add);
    // Missing cells and labels are counted later, over all rows.
    notices.removeIf(Warnings::isTally);
    // The sample's rows have no places of their own, and Spark has its own way to drop repeats.
    encoding.inspect(layout.table("the sample", sample)).look().notices().stream()
        .map(
            notice ->
                notice.code() == Code.REPEATED_ROWS
                    ? Notice.of(
                        Code.REPEATED_ROWS,
                        "Many rows are copies of others, which flatters leave-one-out. To keep one of each, call dropDuplicates.")
                    : notice)
        .forEach(notices::add);
    return new Survey(layout.table(SOURCE, sample), encoding, notices);
  }

  /** What one pass over the rows keeps. */
  private static final class Sieve implements Serializable {
    final long seed;
    final HashSample draw;
    final List<RowsByValue> strata = new ArrayList<>();

    Sieve(long seed, int rows) {
      this.seed = seed;
      this.draw = new HashSample(rows);
    }

    Sieve over(JavaRDD<FrameRow> lines) {
      // The last merge is on an executor, so the driver receives one sample and no more.
      return lines.treeAggregate(this, Sieve::add, Sieve::merge, 2, true);
    }

    Sieve add(FrameRow line) {
      long hash = line.hash(seed);
      draw.add(hash, line);
      strata.forEach(column -> column.add(hash, line));
      return this;
    }

    Sieve merge(Sieve other) {
      draw.merge(other.draw);
      for (int i = 0; i < strata.size(); i++) {
        strata.get(i).merge(other.strata.get(i));
      }
      return this;
    }

    Map<Long, FrameRow> rare() {
      Map<Long, FrameRow> lines = new TreeMap<>();
      strata.forEach(column -> column.putInto(lines));
      return lines;
    }
  }
}
