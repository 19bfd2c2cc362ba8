package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.inference.Fields;
import io.cavity.inference.Method;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Signs;
import io.cavity.model.state.Calibration;
import io.cavity.model.state.ClassProbabilities;
import io.cavity.model.state.Examples;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import io.cavity.model.state.Profile;
import io.cavity.model.state.RowKey;
import io.cavity.model.state.Tally;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Growth;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Hyperparameters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Learns one example at a time, in memory bounded by the basis. A learner changes and is not
 * thread-safe; its {@link #snapshot}s are immutable models. Get one from {@link Trainer#learner} or
 * {@link Classifier#learner}.
 *
 * <pre>{@code
 * OnlineLearner learner = Trainer.defaults().lengthScale(1).learner(List.of("no", "yes"), 2);
 * learner.learn(new double[] {0.3, -1.2}, "yes");
 * Classifier model = learner.snapshot();
 * }</pre>
 */
public final class OnlineLearner {
  private final Origin origin;
  private final Json options;

  private final ClassPriors classPriors;
  private final Decision decision;
  private final OnlineFields online;
  private final Tally tally;
  private final Deque<RowKey> latest;
  private final StreamNotices notes;
  private Hyperparameters hyperparameters;
  private String source;
  private Encoding encoding;
  private Encoder encoder;
  private Calibration calibration;
  private Optional<Profile> profile;

  /** The classes that have a field. While a block is learnt, the encoding may be ahead of them. */
  private List<String> classes;

  OnlineLearner(FittedModel model, KeptData.Totals totals, List<Notice> notices) {
    origin = model.origin();
    options = model.options();
    source = origin.source();
    hyperparameters = model.hyperparameters();
    classPriors = model.classPriors();
    decision = model.decision();
    profile = totals.profile();
    online = new OnlineFields(totals.posterior());
    tally = totals.assessment().tally().brief();
    latest = new ArrayDeque<>(totals.latest());
    notes = new StreamNotices(notices);
    encoding = model.encoding();
    encoder = encoding.encoder();
    calibration = new Calibration(model.probabilities().sharpness(), totals.calibrationCurvature());
    classes = encoding.classes();
  }

  /**
   * Learns one row of numbers, which stand for the training table's columns in order. The label may
   * be a new class.
   *
   * @return the row as it was predicted before its label was learnt
   */
  public Predictions learn(double[] row, String label) {
    if (encoding.isMissingLabel(label)) {
      throw new InputException(
          Code.BAD_ANSWER, "'%s' means no label, so there is nothing to learn.", label);
    }
    List<Predictions> before = new ArrayList<>();
    Table table =
        Tables.of(new double[][] {row}).withColumn(encoding.labelColumn(), List.of(label));
    learn(table, name -> RowName.numbered(tally.total().rows()), before::add);
    return before.get(0);
  }

  /**
   * Learns the rows that have a label, in order. New classes and categories are taken up as they
   * come. If a cell cannot be read, no row is learnt.
   */
  public void learn(Table rows) {
    int offset = notes.rowsRead(rows.source());
    boolean foreign = !rows.source().equals(origin.source());
    learn(rows, name -> name.within(offset, foreign ? rows.source() : ""), before -> {});
  }

  private void learn(Table table, UnaryOperator<RowName> rename, Consumer<Predictions> eachRow) {
    List<Notice> news = new ArrayList<>();
    Growth growth = encoding.grownBy(table, news::add);
    growth.encoding().requireRareMarkers(table);
    Encoder next = growth.encoding().encoderAfter(encoder);
    Examples examples = Examples.of(table, growth.encoding(), next);
    if (growth.encoding().width() > encoding.width()) {
      Columns columns = FittedModel.columnsOf(growth.encoding());
      hyperparameters = hyperparameters.covering(columns);
      online.widen(hyperparameters.covariance(columns), growth::widen);
      profile = profile.map(seen -> seen.widened(growth::widen));
    }
    encoding = growth.encoding();
    encoder = next;
    List<RowKey> keys = examples.keys(encoding);
    if (notes.isFresh()) { // the same file a second time is a common slip
      RowKey.repeats(List.copyOf(latest), keys, encoding.hasDeclaredId(), table.source())
          .ifPresent(news::add);
    }
    int[] unlabelled =
        examples.count() < table.rowCount() ? encoder.unlabelledRows(table) : new int[0];
    notes.read(table, examples, unlabelled, encoding.classes(), news);
    source = source.equals(origin.source()) ? origin.sourceAfter(table.source()) : source;
    for (int i = 0; i < examples.count(); i++) {
      int row = i;
      String label = encoding.classes().get(examples.labels()[row]);
      try {
        eachRow.accept(
            step(
                examples.inputs()[row],
                label,
                examples.weights()[row],
                () -> rename.apply(examples.names().get(row))));
      } catch (InputException e) {
        Place place = Place.in(table.source()).row(examples.names().get(row).place());
        throw new InputException(e.notice().within("%s: %s", place, e.notice()), e);
      }
      profile = profile.map(seen -> seen.plus(new double[][] {examples.inputs()[row]}));
      latest.addLast(keys.get(row));
      if (latest.size() > RowKey.MOST_KEPT) {
        latest.removeFirst();
      }
    }
  }

  private Predictions step(double[] inputs, String label, double weight, Supplier<RowName> name) {
    if (!classes.contains(label)) {
      List<String> known = classes;
      take(encoding.classes().stream().filter(c -> c.equals(label) || known.contains(c)).toList());
    }
    int truth = classes.indexOf(label);
    int fields = Signs.fieldsFor(classes.size());
    int first = classes.size() - fields;
    List<Fields> before =
        online.learn(
            inputs,
            IntStream.range(first, first + fields)
                .mapToObj(k -> (k == truth ? Outcome.ABOVE : Outcome.BELOW).weighing(weight))
                .toList());
    double[] even = Vectors.of(classes.size(), k -> 1);
    ClassProbabilities plain = probabilities(even, even);
    Predictions prediction = new Predictions(classes, plain, before, List.of());
    tally.add(prediction, 0, truth, weight, name);
    if (fields > 1) {
      calibration = calibration.after(plain.scores(before, 0), truth, weight);
    }
    return prediction;
  }

  /** A field that two classes share is the later one's, and its negative the earlier one's. */
  private void take(List<String> more) {
    List<OnlineFields.Heir> heirs = new ArrayList<>();
    for (String name : more.subList(more.size() - Signs.fieldsFor(more.size()), more.size())) {
      int before = classes.indexOf(name);
      if (classes.size() > 2) {
        heirs.add(new OnlineFields.Heir(before, before < 0 ? 0 : 1));
      } else if (before < 0 && more.size() > 2) {
        heirs.add(new OnlineFields.Heir(0, 0));
      } else {
        heirs.add(new OnlineFields.Heir(0, before == classes.size() - 1 ? 1 : -1));
      }
    }
    online.inherit(heirs);
    more.stream().filter(name -> more.size() > 2 && !classes.contains(name)).forEach(tally::begin);
    classes = more;
  }

  /** The running test error: each row so far, as predicted before its label was learnt. */
  public Assessment runningError() {
    return new Assessment(classes, tally.brief());
  }

  /** The model as it is now. It costs a copy of O(M²) numbers for each field. */
  public Classifier snapshot() {
    if (!classes.equals(encoding.classes())) { // a refused row can leave a class without a field
      take(encoding.classes());
    }
    List<Notice> notices = notes.all(encoder);
    double[] masses = tally.masses(classes);
    double[] priors = classPriors.resolve(classes, masses, notices);
    Origin now = origin.continued(Method.ONLINE, source, notices.stream().distinct().toList());
    KeptData kept =
        new KeptData.Totals(
            online.posterior(),
            runningError(),
            List.copyOf(latest),
            calibration.curvature(),
            new double[0],
            profile,
            Optional.empty());
    ClassProbabilities probabilities = probabilities(Vectors.shares(masses), priors);
    return new Classifier(
        new FittedModel(
            now, options, encoding, hyperparameters, classPriors, decision, probabilities, kept));
  }

  private ClassProbabilities probabilities(double[] shares, double[] priors) {
    return new ClassProbabilities(
        hyperparameters.likelihood(),
        calibration.sharpness(),
        shares,
        priors,
        tally.exposures(classes),
        decision.among(classes));
  }
}
