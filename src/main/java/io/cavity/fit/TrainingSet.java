package io.cavity.fit;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.inference.Observations;
import io.cavity.inference.SharedNoise;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.encoding.CategoryFeature;
import io.cavity.table.encoding.Feature;
import io.cavity.targets.Examples;
import io.cavity.targets.RowName;
import io.cavity.targets.Target;
import io.cavity.targets.Ties;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Encoded rows on their way into a fit, with what has been noticed so far.
 *
 * @param source the name of the table that they came from
 * @param target under this encoding
 */
public record TrainingSet(
    String source, Encoding encoding, Target target, Examples examples, List<Notice> notices) {
  public TrainingSet {
    target = target.under(encoding);
  }

  /** Learns a table's encoding, and looks it over. */
  public static TrainingSet of(Plan plan, Table whole) {
    List<Notice> notices = new ArrayList<>();
    Encoding encoding = Encoding.fit(whole, plan.schema(), notices::add);
    int[] kept =
        plan.schema().dropsRepeats()
            ? encoding.inspect(whole).withoutRepeats(whole.rowCount())
            : IntStream.range(0, whole.rowCount()).toArray();
    Table table = kept.length == whole.rowCount() ? whole : whole.rows(kept);
    if (kept.length < whole.rowCount()) { // the repeats are to have no part in the encoding either
      String text = "%s: left out {# row} for repeating an earlier one, as {drop-repeats} asks.";
      notices.clear();
      notices.add(
          Notice.of(Code.REPEATED_ROWS, text, Place.in(whole.source()))
              .counting(whole.rowCount() - kept.length));
      encoding = Encoding.fit(table, plan.schema(), notices::add);
    }
    notices.addAll(0, whole.notices());
    Target target = plan.target(encoding);
    target.require(table.source(), encoding);
    notices.addAll(encoding.inspect(table).look());
    Examples examples =
        read(target, table, encoding, encoding.encoder(), notices::add)
            .renamed(name -> new RowName(kept[name.number() - 1] + 1, name.place(), name.id()));
    notices.addAll(doubtsAbout(examples));
    return new TrainingSet(table.source(), encoding, target, examples, notices);
  }

  /** The rows that have a label, with their groups. */
  public static Examples read(
      Target target, Table table, Encoding encoding, Encoder encoder, Consumer<Notice> notices) {
    Examples keyed = target.read(table, encoding, encoder).keyed(table, encoding, encoder);
    return Ties.join(keyed, encoding, table.source(), notices);
  }

  private static List<Notice> doubtsAbout(Examples examples) {
    List<Notice> doubts = new ArrayList<>();
    if (examples.groups().stream().distinct().limit(2).count() == 1) {
      String text =
          "All rows are of one group, so holding it out leaves nothing to predict it from. Check {group}.";
      doubts.add(Notice.of(Code.TOO_FEW_GROUPS, text));
    }
    return doubts;
  }

  /** A hash of each row's inputs and label, which outlasts the growth of the encoding. */
  long[] keys() {
    List<RowKey> keys = RowKey.of(encoding, examples);
    return IntStream.range(0, keys.size())
        .mapToLong(i -> keys.get(i).inputs() + target.spell(examples.labels().get(i)).hashCode())
        .toArray();
  }

  /** With a text column left out. */
  TrainingSet withoutIdle(String text) {
    Columns columns = columnsOf(encoding);
    double[][] rows =
        Vectors.rows(examples.count(), i -> columns.withoutText(examples.inputs()[i], text));
    Notice notice = Encoding.idleText(source, text);
    return new TrainingSet(
        source,
        encoding.withoutIdle(text),
        target,
        examples.withInputs(rows),
        Stream.concat(notices.stream(), Stream.of(notice)).toList());
  }

  TrainingSet discounted(SharedNoise shared) {
    return new TrainingSet(source, encoding, target, examples.discounted(shared), notices);
  }

  public Observations observations() {
    return target.observations(examples);
  }

  /** An encoding's inputs, as kernels see them. */
  public static Columns columnsOf(Encoding encoding) {
    List<Feature> features = encoding.features();
    return new Columns(
        features.stream().map(Feature::column).toList(),
        features.stream().mapToInt(Feature::width).toArray(),
        features.stream()
            .filter(CategoryFeature.class::isInstance)
            .map(Feature::column)
            .collect(Collectors.toSet()),
        encoding.inputs().texts());
  }
}
