package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.inference.Solution;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.parameter.Parameter;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.encoding.Omission;
import io.cavity.table.encoding.RepeatedIds;
import io.cavity.targets.Examples;
import io.cavity.targets.Ties;
import io.cavity.targets.Truth;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Pin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives a model more rows. One that has kept its own goes through the {@link Pipeline} again with
 * them all, and any other goes on online.
 */
public final class Updating {
  /** When an update renews the scaling, and whatever was tuned. */
  public enum Retuning {
    /**
     * Once the rows have grown by a quarter since tuning, if they are kept and anything was tuned.
     */
    WHEN_GROWN,
    ALWAYS,
    NEVER
  }

  /** The rows added since tuning, as a share of those that it saw, at which it is due again. */
  private static final double GROWTH = 0.25;

  /** So many repeated ids, of which this share have their first row's label, mark groups. */
  private static final int LEAST_REPEATS = 8;

  private static final double AGREEING = 0.8;

  private final Model before;
  private final KeptRows kept;
  private final Origin continued;
  private final TrainingSet all;

  public static Model update(Model model, Table rows, Retuning retuning, Progress progress) {
    if (goesOnline(model, retuning)) {
      return Streaming.update(model, rows, progress);
    }
    Updating update = new Updating(model, model.rowsFor("{retune}"), rows);
    return retuning == Retuning.ALWAYS || (retuning == Retuning.WHEN_GROWN && update.isDue())
        ? update.retuned(progress)
        : update.held(progress).pastTuningBy(update.addedSinceTuning());
  }

  /**
   * The same, in bounded memory if the model keeps no rows. It may take sorted ones as they come.
   */
  public static Model update(
      Model model, TableReader rows, Retuning retuning, boolean inOrder, Progress progress) {
    if (goesOnline(model, retuning)) {
      return Streaming.update(model, rows, inOrder, progress);
    }
    model.rowsFor("{retune}"); // refused before a stream is spent
    if (inOrder) {
      throw Options.IN_ORDER.refusalBy(model.origin().method());
    }
    return update(model, rows.rest(), retuning, progress);
  }

  private static boolean goesOnline(Model model, Retuning retuning) {
    return retuning != Retuning.ALWAYS && !(model.kept() instanceof KeptRows);
  }

  private Updating(Model before, KeptRows kept, Table table) {
    this.before = before;
    this.kept = kept;
    List<Notice> notices = new ArrayList<>(table.notices());
    Encoding.Grown growth = before.encoding().grownBy(table, notices::add);
    Encoding encoding = growth.encoding();
    encoding.requireRareMarkers(table);
    Encoder encoder = encoding.encoder();
    Examples added = before.target().read(table, encoding, encoder).keyed(table, encoding, encoder);
    requireKnownGroups(table, encoding, added);
    int[] unlabelled = encoder.unlabelledRows(table);
    if (unlabelled.length > 0) {
      notices.add(Encoder.unlabelled(unlabelled.length, table.placeOf(unlabelled[0])));
    }
    notices.addAll(encoder.notices());
    String stillOut =
        "The text of %s was left out as idle, and an update cannot bring it back. With this many more rows, fit again on all of them.";
    encoding
        .inputs()
        .omitted()
        .forEach(
            (name, why) -> {
              if (why == Omission.IDLE_TEXT && added.count() >= kept.examples().count()) {
                notices.add(Notice.of(Code.COLUMN_LEFT_OUT, stillOut, Place.quote(name)));
              }
            });
    notices.addAll(encoding.inspect(table).look());
    List<RowKey> known = kept.keys(before.encoding());
    RowKey.repeats(known, RowKey.of(encoding, added), encoding.hasDeclaredId(), table.source())
        .ifPresent(notices::add);

    Examples old = kept.examples();
    Examples widened =
        old.recoded(
            Arrays.stream(old.inputs()).map(growth::widen).toArray(double[][]::new),
            before.target().relabelling(encoding));
    String foreign = table.source().equals(before.origin().source()) ? "" : table.source();
    continued = before.origin().continued(before.origin().method(), table.source());
    Examples both = widened.and(added.renamed(name -> name.within(0, foreign)));
    Examples examples = Ties.join(both, encoding, continued.source(), notices::add);
    all = new TrainingSet(continued.source(), encoding, before.target(), examples, notices);
  }

  /**
   * A model keeps nothing of an id that never repeated. If it now does, with labels that agree, the
   * new rows may belong with old ones, and there is no telling which.
   */
  private static void requireKnownGroups(Table table, Encoding encoding, Examples added) {
    Optional<String> id = encoding.idColumn().flatMap(table::findColumn);
    if (id.isEmpty()
        || !encoding.grouping().isOn()
        || encoding.hasDeclaredId()
        || encoding.groupColumn().isPresent()) {
      return;
    }
    List<String> ids =
        added.names().stream()
            .map(name -> table.text(name.number() - 1, id.orElseThrow()))
            .map(text -> encoding.missing().amongWords(text) ? "" : text)
            .toList();
    Map<String, Truth> firsts = new HashMap<>();
    int repeats = 0;
    int agreeing = 0;
    for (int i = 0; i < added.count(); i++) {
      Truth first =
          ids.get(i).isEmpty() ? null : firsts.putIfAbsent(ids.get(i), added.labels().get(i));
      repeats += first == null ? 0 : 1;
      agreeing += added.labels().get(i).equals(first) ? 1 : 0;
    }
    double[] values = added.labels().stream().mapToDouble(Truth::low).toArray();
    if (repeats >= Math.max(LEAST_REPEATS, added.count() / 10)
        && (encoding.label().kind().hasClasses()
            ? agreeing >= AGREEING * repeats
            : new RepeatedIds(values, false).agreeWithin(ids.stream()))) {
      throw new InputException(
          Code.REPEATED_IDS,
          "%s: the ids of column %s now repeat, and the model has not kept those of its own rows, so it cannot hold them out together. Fit again on all rows, or fit the first rows with {id} or {group}.",
          Place.in(table.source()),
          Place.quote(id.get()));
    }
  }

  private int addedSinceTuning() {
    return continued.addedRows() + all.examples().count() - kept.examples().count();
  }

  private boolean isDue() {
    int added = addedSinceTuning();
    boolean isOutgrown =
        !before.hyperparameters().observationModel().admits(all.observations().outcomes(0));
    return all.examples().count() > kept.examples().count()
        && (isOutgrown || added >= GROWTH * (all.examples().count() - added))
        && continued.criterion() != Criterion.NONE
        && before.hyperparameters().all().stream().anyMatch(h -> h.status() != Status.FIXED);
  }

  /** Under the same encoding and hyperparameters. */
  private Model held(Progress progress) {
    boolean isWarm = all.target().equals(before.target()) && kept.examples().count() > 0;
    List<Solution.Start> starts = isWarm ? kept.posterior().starts() : List.of();
    Hyperparameters values =
        before.hyperparameters().covering(TrainingSet.columnsOf(all.encoding()));
    Plan plan =
        before.plan(progress).inheriting(values, continued.criterion(), continued.tuningFits());
    return new Pipeline(plan, all)
        .underOldEncoding()
        .startingFrom(starts.stream().map(start -> start.paddedTo(all.examples().count())).toList())
        .run()
        .limitedTo(continued.audience());
  }

  /** With the scaling renewed, and tuned by the model's own criterion if it had one. */
  private Model retuned(Progress progress) {
    if (all.examples().count() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS, "{retune} needs labelled rows, and there are none.");
    }
    Encoding.Renewal renewal = all.encoding().renewedOn(all.examples().inputs());
    Examples recoded = all.examples().recoded(renewal.rows(), label -> label);
    Criterion criterion = continued.criterion();
    Plan plan =
        before
            .plan(progress)
            .changing(settings -> retuning(settings, before.hyperparameters()))
            .with(Options.TUNE, criterion == Criterion.NONE ? Criterion.EVIDENCE : criterion);
    TrainingSet renewed =
        new TrainingSet(all.source(), renewal.encoding(), all.target(), recoded, all.notices());
    return new Pipeline(plan, renewed).run().limitedTo(continued.audience());
  }

  /** Tunes again what was tuned in these. If nothing was, it tunes the kernel as by default. */
  private static Settings retuning(Settings settings, Hyperparameters before) {
    Settings result =
        settings
            .with(Keys.KERNEL, before.kernel())
            .with(Keys.LIKELIHOOD, before.observationModel())
            .with(Options.ARD, before.isArd());
    Set<String> tuned =
        before.all().stream()
            .filter(h -> h.status() != Status.FIXED)
            .map(Hyperparameter::name)
            .collect(Collectors.toSet());
    for (Hyperparameter h : before.all()) {
      if (h.status() == Status.FIXED
          && !tuned.isEmpty()
          && (h.name().equals(Parameter.LENGTH_SCALE) || h.name().equals(Parameter.VARIANCE))) {
        result =
            Keys.pinning(
                result, new Pin(h.name(), OptionalInt.of(h.term()), h.column(), h.value()));
      } else if (!tuned.contains(h.name())
          && (!tuned.isEmpty() || h.owner() == Hyperparameter.Owner.LIKELIHOOD)) {
        result = Keys.holding(result, h.name(), h.value());
      } else if (h.status() != Status.FIXED && h.owner() != Hyperparameter.Owner.DETAIL) {
        result = Keys.tuning(result, h.name());
      }
    }
    return result;
  }
}
