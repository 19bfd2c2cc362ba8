package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.inference.Solution;
import io.cavity.inference.sparse.RemoteRows;
import io.cavity.inference.sparse.Shards;
import io.cavity.option.Keys;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.targets.Examples;
import io.cavity.targets.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The ways into the {@link Pipeline}, by where the rows are and how far they are encoded. */
public final class Fitting {
  private Fitting() {}

  /** Starts are for each field, from a dense fit to the same rows; or none. */
  public static Model fit(Plan plan, Table table, List<Solution.Start> starts) {
    return streams(plan)
        ? Streaming.fit(plan, table)
        : fit(plan, TrainingSet.of(plan, table), starts);
  }

  /** A method that streams reads a block at a time; the others read all that is left first. */
  public static Model fit(Plan plan, TableReader reader) {
    return streams(plan) ? Streaming.fit(plan, reader) : fit(plan, reader.rest(), List.of());
  }

  public static Model fit(Plan plan, TrainingSet data, List<Solution.Start> starts) {
    plan.progress().warn(data.notices());
    Model model = new Pipeline(plan, data).startingFrom(starts).run();
    return model.noting(Caveats.of(model, data.examples().count()));
  }

  /** On first rows, which may lack some of these values that the label is to have. */
  public static Model begin(Plan plan, Table first, List<String> values) {
    List<Notice> notices = new ArrayList<>(first.notices());
    Encoding encoding = Encoding.ofFirstRows(first, plan.schema(), notices::add);
    notices.addAll(encoding.inspect(first).look());
    return fit(plan, first, plan.target(encoding).expecting(encoding, values), notices);
  }

  /** Under another model's encoding or a pool's, grown by whatever is new in the table. */
  public static Model fit(Plan plan, Table table, Encoding encoding) {
    return fit(plan, table, encoding, new ArrayList<>(table.notices()));
  }

  private static Model fit(Plan plan, Table table, Encoding encoding, List<Notice> notices) {
    // To a pool's encoding every label is new, which is no news.
    boolean isBlank = plan.target(encoding).fields().isEmpty();
    Encoding grown =
        encoding.grownBy(table, isBlank ? ignored -> {} : notices::add).encoding().weighedOn(table);
    if (streams(plan)) {
      return Streaming.fit(plan, table, grown, notices);
    }
    Encoder encoder = grown.encoder();
    Examples examples = TrainingSet.read(plan.target(grown), table, grown, encoder, notices::add);
    notices.addAll(encoder.notices());
    TrainingSet data =
        new TrainingSet(table.source(), grown, plan.target(grown), examples, notices);
    Pipeline pipeline = new Pipeline(plan, data).underOldEncoding();
    boolean isPool = examples.count() < table.rowCount() && plan.held().isEmpty();
    return (isPool ? pipeline.pickedFrom(grown.encoder().inputs(table)) : pipeline).run();
  }

  /**
   * On rows that are elsewhere. The basis and hyperparameters come from the sample. The warnings
   * are asked for once every row has been read.
   */
  public static Model fit(
      Plan plan, Shards rows, Encoding encoding, Table sample, Supplier<List<Notice>> warnings) {
    Target target = plan.target(encoding);
    target.require(sample.source(), encoding);
    Examples examples = target.read(sample, encoding, encoding.encoder());
    if (examples.count() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS, "%s has no rows with a label.", Place.in(sample.source()));
    }
    RemoteRows all = RemoteRows.counted(rows, target.observations(examples).table().stratumCount());
    TrainingSet data = new TrainingSet(sample.source(), encoding, target, examples, warnings.get());
    return new Pipeline(plan, data).underOldEncoding().sampledFrom(all).run();
  }

  /** Refuses now rows that are past the limits of the plan's method. */
  public static void requireRoom(Plan plan, TrainingSet data) {
    Methods.requireRoom(plan.settings(), data.observations());
  }

  private static boolean streams(Plan plan) {
    return plan.get(Keys.METHOD).streams();
  }
}
