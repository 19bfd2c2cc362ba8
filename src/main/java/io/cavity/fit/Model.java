package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.drift.Familiarity;
import io.cavity.drift.Profile;
import io.cavity.inference.Fields;
import io.cavity.inference.JointField;
import io.cavity.inference.Method;
import io.cavity.inference.Posterior;
import io.cavity.inference.dense.Solver;
import io.cavity.inference.noise.NoiseField;
import io.cavity.io.Audience;
import io.cavity.kernel.Anatomy;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.targets.Answers;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import io.cavity.tuning.Hyperparameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a fit produces and a model file holds, for any kind of target. It is immutable and safe
 * across threads.
 */
public final class Model implements Noticed {
  /** A table, or one block of it, with its encoded rows and their answers. */
  public record Predicted(Table table, double[][] inputs, Answers answers) {}

  /** A model with methods that speak of its own kind of target. */
  public interface Holder {
    Model model();
  }

  private final Origin origin;
  private final Encoding encoding;
  private final Target target;
  private final Hyperparameters hyperparameters;
  private final Kept kept;
  private final Optional<NoiseField> noiseField;
  private final Head head;
  private final Lazy<Scores> selfAssessment;
  private final Lazy<Optional<Anatomy>> anatomy = new Lazy<>(this::dissect);
  private final Familiarity familiarity;
  private final Latents latents;
  private final Progress progress;

  public Model(
      Origin origin,
      Encoding encoding,
      Target target,
      Hyperparameters hyperparameters,
      Kept kept,
      Optional<NoiseField> noiseField,
      Head head) {
    this.origin = origin;
    this.encoding = encoding;
    this.target = target;
    this.hyperparameters = hyperparameters;
    this.kept = kept;
    this.noiseField = noiseField;
    this.head = head;
    latents = new Latents(kept.posterior(), noiseField);
    progress = Progress.NONE;
    selfAssessment = new Lazy<>(this::assess);
    familiarity =
        new Familiarity(
            encoding.features(),
            TrainingSet.columnsOf(encoding),
            kept.posterior(),
            kept::profile,
            () -> selfAssessment.get().weight());
  }

  /** It shares the other's scores and familiarity. */
  private Model(Model other, Origin origin) {
    this(other, origin, other.progress);
  }

  private Model(Model other, Origin origin, Progress progress) {
    this.origin = origin;
    this.progress = progress;
    encoding = other.encoding;
    target = other.target;
    hyperparameters = other.hyperparameters;
    kept = other.kept;
    noiseField = other.noiseField;
    head = other.head;
    selfAssessment = other.selfAssessment;
    familiarity = other.familiarity;
    latents = other.latents;
  }

  /** The same, telling a listener how the prediction or the test of a table is going. */
  public Model telling(Progress listener) {
    return new Model(this, origin, listener);
  }

  Model noting(Optional<Notice> more) {
    List<Notice> all = Stream.concat(notices().stream(), more.stream()).toList();
    return new Model(this, origin.with(all, origin.audience()));
  }

  Model limitedTo(Audience readers) {
    return new Model(this, origin.with(notices(), readers));
  }

  Model pastTuningBy(int rows) {
    return new Model(this, origin.adding(rows));
  }

  /** The same fields with other answers. */
  public Model with(Target otherTarget, Head otherHead) {
    return new Model(origin, encoding, otherTarget, hyperparameters, kept, noiseField, otherHead);
  }

  /** Columns match by name. Others, the label among them, are passed over. */
  public Answers predict(Table table) {
    return predict(table, encoding.encoder()).answers;
  }

  /** One block of a table, with the warnings of all that this encoder has met. */
  public Predicted predict(Table table, Encoder encoder) {
    return predict(table, encoder, encoder.inputs(table));
  }

  /** The same with the inputs that the encoder has already made of it. */
  public Predicted predict(Table table, Encoder encoder, double[][] inputs) {
    List<Fields> fields = latents.at(inputs, table::placeOf, progress);
    return new Predicted(table, inputs, head.answer(fields, noticesOf(table, encoder)));
  }

  /**
   * Predicts a block at a time, in memory that does not grow with the rows.
   *
   * @return the warnings for the whole table, with one for any drift
   */
  public List<Notice> predict(TableReader reader, Consumer<Predicted> eachBlock) {
    Encoder encoder = encoding.encoder();
    List<Notice> notices = new ArrayList<>();
    Profile seen = Profile.NONE;
    String source = "";
    Model quiet = telling(Progress.NONE);
    for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
      notices.addAll(block.get().notices());
      Predicted predicted = quiet.predict(block.get(), encoder);
      eachBlock.accept(predicted);
      seen = seen.plus(predicted.inputs, encoding.width());
      source = block.get().source();
      progress.status(String.format(Locale.ROOT, "Predicted %,.0f rows", seen.rows()));
    }
    notices.addAll(encoder.notices());
    familiarity.drift(source, seen, encoder.blanks()).notice().ifPresent(notices::add);
    return List.copyOf(notices);
  }

  /** For rows that are made of the numbers of encoded ones. */
  public Answers predictEncoded(double[][] inputs) {
    return head.answer(
        latents.at(inputs, row -> Place.in(origin.source()), Progress.NONE), List.of());
  }

  /** The same for one block. */
  public Answers predictEncoded(NewRows block) {
    return head.answer(latents.at(block, row -> Place.in(origin.source())), List.of());
  }

  /** The same where the posterior's joint fields at the block are known. */
  public Answers predictEncoded(NewRows block, List<JointField> joint) {
    List<Fields> fields = joint.stream().map(JointField::marginals).toList();
    return head.answer(latents.withNoise(fields, block), List.of());
  }

  /**
   * Predicts the rows that have a label, and compares. Those that the model has learnt are left out
   * with a warning, unless there are no others. Weights are relative to their own mean.
   */
  public Scores test(Table table) {
    return test(table, true);
  }

  /** The same with any rows that it has learnt. */
  public Scores testEveryRow(Table table) {
    return test(table, false);
  }

  private Scores test(Table table, boolean wantsUnseen) {
    Encoder encoder = encoding.weighedOn(table).encoder();
    Examples examples = target.read(table, encoding, encoder).groupedIfGiven(table, encoder);
    if (examples.count() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "%s has no rows with a label, so nothing to test on.",
          Place.in(table.source()));
    }
    List<Notice> notices = noticesOf(table, encoder);
    int[] unlabelled = encoder.unlabelledRows(table);
    if (unlabelled.length > 0) {
      String text = "%s: {#} of its %s rows have no label, and are left out of the test.";
      Notice leftOut = Notice.of(Code.UNLABELLED_ROWS, text, table.source(), table.rowCount());
      notices.add(leftOut.at(table.placeOf(unlabelled[0])).counting(unlabelled.length));
    }
    boolean[] seen =
        wantsUnseen
            ? SeenRows.among(kept, encoding, examples.inputs())
            : new boolean[examples.count()];
    int[] unseen = IntStream.range(0, seen.length).filter(row -> !seen[row]).toArray();
    boolean isAllSeen = unseen.length == 0 || kept.holdsJust(encoding, examples);
    if (isAllSeen) {
      notices.add(
          Notice.of(
              Code.REPEATED_ROWS,
              "%s has the very rows that the model learnt, so this test flatters it. Judge it on other rows.",
              Place.in(table.source())));
    } else if (unseen.length < seen.length) {
      String text =
          "%s: the model has learnt {#} of these %s rows, which would flatter it. The test is of the other %s.";
      notices.add(
          Notice.of(Code.REPEATED_ROWS, text, Place.in(table.source()), seen.length, unseen.length)
              .counting(seen.length - unseen.length));
    }
    Examples tested = isAllSeen ? examples : examples.select(unseen);
    IntFunction<Place> place = row -> table.placeOf(tested.names().get(row).number() - 1);
    return head.score(latents.at(tested.inputs(), place, progress), tested, notices);
  }

  private static List<Notice> noticesOf(Table table, Encoder encoder) {
    List<Notice> notices = new ArrayList<>(table.notices());
    notices.addAll(encoder.notices());
    return notices;
  }

  /** The scores that come free with the fit: by leave-one-out, or online the running ones. */
  public Scores selfAssessment() {
    return selfAssessment.get();
  }

  /**
   * Values that were tuned on all rows flatter them, and those that were tuned on two thirds may be
   * poorer than the model's. Half the gap between their losses counts as a further deviation.
   */
  private Scores assess() {
    Scores honest = kept.scores(head);
    return kept.scoresAtTunedValues(head, target)
        .map(own -> honest.doubting((honest.logLoss() - own.logLoss()) / 2))
        .orElse(honest);
  }

  /** The papers' estimate, which holds the tuned values. It differs only where many were tuned. */
  public Scores atTunedValues() {
    return kept.scoresAtTunedValues(head, target).orElseGet(selfAssessment::get);
  }

  /**
   * By a refit without each row or group, at the values of its estimate, and with the same head.
   */
  public Scores exactLeaveOneOut(Progress progress) {
    KeptRows rows = rowsFor("{exact-loo}");
    origin.method().requireRefits();
    Solver solver = Methods.denseSolver(origin.options(), origin.method());
    TrainingSet data =
        new TrainingSet(origin.source(), encoding, target, rows.examples(), List.of());
    List<Fields> fields =
        HeldOutFields.refitted(
            solver,
            hyperparameters,
            data.discounted(hyperparameters.shared()),
            rows.posterior(),
            rows.leftOut().get().get(0).noises(),
            progress);
    double[] noises = rows.byGroup().get().get(0).noises();
    return head.score(Fields.noisier(fields, noises), rows.examples(), List.of());
  }

  /** The training rows, for a setting that cannot do without them. */
  KeptRows rowsFor(String setting) {
    if (kept instanceof KeptRows rows) {
      return rows;
    }
    throw new InputException(
        Code.METHOD_CANNOT,
        setting
            + " needs the training rows, which the %s method does not keep. Drop it, or fit again with {method tap}.",
        origin.method());
  }

  /** What it was fitted by, as far as that outlasts the fit, on the back end that it now has. */
  Plan plan(Progress progress) {
    Algebra algebra = posterior().process().algebra();
    return new Plan(origin.options(), target::under, progress)
        .with(Keys.METHOD, origin.method())
        .with(Options.BACKEND, algebra.backend())
        .with(Options.THREADS, algebra.workers().threads());
  }

  /**
   * For each row of a table, whether the model has learnt it: by its id where both have one, and
   * otherwise by its inputs. A model that keeps no rows knows only its last 10,000.
   *
   * @param id the table's id column, if the user has named it
   */
  public boolean[] hasLearnt(Table table, double[][] inputs, Optional<String> id) {
    Optional<String> own = encoding.idColumn().flatMap(table::findColumn);
    return RowKey.match(
        kept.keys(encoding),
        RowKey.of(encoding, inputs, row -> own.map(column -> table.text(row, column))),
        encoding.hasDeclaredId() || id.map(table::column).equals(own));
  }

  /** Under auto or forest: how the parts of the kernel and the columns share the field. */
  public Optional<Anatomy> anatomy() {
    return anatomy.get();
  }

  private Optional<Anatomy> dissect() {
    return posterior()
        .process()
        .covariance()
        .anatomy(posterior().rows(), posterior().coefficients());
  }

  /** The method whose evidence, or other criterion, chose the values; empty if none was tuned. */
  public Optional<Method> tunedBy() {
    boolean isOwn = origin.method().hasOwnLeaveOneOut() && !hyperparameters.hasTunedDetails();
    return origin.tuningFits() == 0
        ? Optional.empty()
        : Optional.of(
            isOwn
                ? Methods.tuner(origin.method(), hyperparameters, origin.criterion())
                : Method.TAP);
  }

  public double logEvidence() {
    return posterior().logEvidence();
  }

  public OptionalDouble logEvidenceError() {
    return posterior().logEvidenceError();
  }

  /** The solver's estimate of its error at each iteration of the final fit. */
  public double[] convergence() {
    return kept.convergence().clone();
  }

  /** How many rows the basis has; empty if the model keeps all its rows. */
  public OptionalInt basis() {
    return kept.basis();
  }

  public Origin origin() {
    return origin;
  }

  public Encoding encoding() {
    return encoding;
  }

  public Columns columns() {
    return TrainingSet.columnsOf(encoding);
  }

  public Target target() {
    return target;
  }

  public Hyperparameters hyperparameters() {
    return hyperparameters;
  }

  public Kept kept() {
    return kept;
  }

  public Posterior posterior() {
    return kept.posterior();
  }

  /** Empty if the noise is the same at every row. */
  public Optional<NoiseField> noiseField() {
    return noiseField;
  }

  public Head head() {
    return head;
  }

  public Familiarity familiarity() {
    return familiarity;
  }

  @Override
  public List<Notice> notices() {
    return origin.notices();
  }
}
