package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.likelihood.quantity.GradeCuts;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.LabelKind;
import io.cavity.targets.Answers;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import io.cavity.targets.Truth;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Labels that are classes. Up to two share one field, which stands for the later. More have one
 * field each, which sets that class against the rest. Grades are classes in order, which all share
 * one field.
 *
 * @param priors the rule that gives them, for when the classes' shares change
 */
public record ClassTarget(
    List<String> classes, ClassPriors priors, Decision decision, boolean areGrades)
    implements Target {
  public ClassTarget(List<String> classes, ClassPriors priors, Decision decision) {
    this(classes, priors, decision, false);
  }

  /** With the usual priors and decision. */
  public static ClassTarget of(Encoding encoding) {
    return new ClassTarget(encoding.classes(), ClassPriors.observed(), Decision.likeliest())
        .under(encoding);
  }

  /** Adds those of these classes that an encoding lacks. */
  public static Encoding withClasses(Encoding encoding, List<String> names) {
    return encoding.with(((Classes) encoding.label()).plus(names, encoding.missing()));
  }

  /** Without any listed grades that no row of this table has. */
  public static Encoding withoutEmptyClasses(Encoding encoding, Table table) {
    Classes all = (Classes) encoding.label();
    IntStream met = Arrays.stream(encoding.encoder().labels(table)).filter(k -> k >= 0);
    return encoding.with(all.of(met.distinct().sorted().mapToObj(all.names()::get).toList()));
  }

  @Override
  public ClassTarget under(Encoding encoding) {
    return new ClassTarget(
        encoding.classes(),
        priors,
        decision.pinnedTo(encoding.classes()),
        encoding.label().kind() == LabelKind.GRADES);
  }

  @Override
  public void require(String source, Encoding encoding) {
    if (classes.size() < 2) {
      throw new InputException(
          Code.TOO_FEW_CLASSES,
          "%s: the label, column '%s', has only one class, '%s'. A classifier needs two classes or more: choose the label with {label}.",
          Place.in(source),
          encoding.labelColumn(),
          classes.get(0));
    }
    priors.require(classes);
    decision.require(classes);
  }

  @Override
  public Examples read(Table table, Encoding encoding, Encoder encoder) {
    int[] positions = encoder.labels(table);
    int[] rows = IntStream.range(0, positions.length).filter(row -> positions[row] >= 0).toArray();
    return Examples.of(table, encoding, encoder, rows, row -> Truth.at(positions[row]));
  }

  @Override
  public List<String> values() {
    return classes;
  }

  @Override
  public Encoding expecting(Encoding encoding, List<String> values) {
    return withClasses(encoding, values);
  }

  @Override
  public Optional<String> spelling(Encoding encoding, String typed) {
    return ((Classes) encoding.label()).find(typed, encoding.missing());
  }

  @Override
  public int[] strata(Table table, Encoder encoder) {
    return encoder.labels(table);
  }

  /**
   * Until the positive class has been met, it is sought where the known ones are least sure. Grades
   * rise with their field, unless one of them is named.
   */
  @Override
  public Optional<double[]> sought(Answers answers, boolean isWanted, List<Notice> notices) {
    if (areGrades && !decision.namesPositive()) {
      return Optional.empty();
    }
    Predictions said = (Predictions) answers;
    OptionalInt positive = decision.sought(classes);
    if (positive.isEmpty()) {
      if (!classes.isEmpty()) {
        String text =
            "No row is known to be of the {positive} class, so the least certain rows are offered. The classes so far: %s.";
        notices.add(Notice.of(Code.UNKNOWN_CLASS, text, Words.list(classes)));
      }
      return Optional.of(Vectors.of(said.size(), row -> Math.log(said.uncertainty(row))));
    }
    double sign = isWanted ? 1 : -1;
    return Optional.of(
        Arrays.stream(Vectors.of(said.size(), row -> sign * said.logOdds(row, positive.getAsInt())))
            .map(odds -> Math.min(odds, 0) - Math.log1p(Math.exp(-Math.abs(odds))))
            .toArray());
  }

  @Override
  public UnaryOperator<Truth> relabelling(Encoding grown) {
    int[] positions = classes.stream().mapToInt(grown.classes()::indexOf).toArray();
    return label -> Truth.at(positions[label.position()]);
  }

  @Override
  public List<String> fields() {
    return areGrades ? List.of(noun()) : classes.size() == 2 ? classes.subList(1, 2) : classes;
  }

  @Override
  public Observations observations(Examples examples) {
    int[] positions = examples.labels().stream().mapToInt(Truth::position).toArray();
    return new Observations(
        examples.inputs(),
        positions,
        outcomes(classes, areGrades),
        examples.weights(),
        examples.groupNumbers());
  }

  /** What a row of each class says of each field. */
  public static OutcomeTable outcomes(List<String> classes, boolean areGrades) {
    return areGrades ? GradeScale.of(classes).table() : Signs.table(classes.size());
  }

  @Override
  public ObservationModel likelihood(Wishes wishes) {
    if (areGrades) {
      return ClassLinks.ofGrades(wishes, classes);
    }
    ObservationModel likelihood = wishes.given().orElse(new Signs(Probit.USUAL));
    if (wishes.link().isPresent() || !(likelihood instanceof Signs)) {
      throw wishes.refusal("classes");
    }
    return likelihood;
  }

  /** A grade that came after tuning finds room among the held cuts. */
  @Override
  public ObservationModel holding(ObservationModel held, Observations rows, List<Notice> notices) {
    GradeScale scale = GradeScale.of(classes);
    return held instanceof GradeCuts cuts
        ? cuts.makingRoom(scale.points(), scale.edges(), rows.weightByStratum())
        : held;
  }

  @Override
  public String spell(Truth label) {
    return classes.get(label.position());
  }

  @Override
  public String noun() {
    return areGrades ? "grade" : "class";
  }

  @Override
  public String describe() {
    return classes.size() + (areGrades ? " grades" : " classes");
  }

  @Override
  public ClassHead head(Inference.Result fit, Observations rows, List<Notice> notices) {
    decision.requirePlainPositive(classes);
    ClassProbabilities plain =
        new ClassProbabilities(
            ClassLinks.of(fit.posterior().process().likelihood(), classes, notices),
            1,
            Vectors.shares(fit.weightByStratum()),
            priors.resolve(classes, fit.weightByStratum(), notices),
            Vectors.of(classes.size(), k -> 1),
            decision.among(classes));
    double weight = Arrays.stream(fit.weightByStratum()).sum();
    return new ClassHead(classes, plain, Calibration.curvatureAfter(weight));
  }

  @Override
  public RunningHead running(Head head, Scores totals, OnlineFields fields) {
    return new RunningClasses((ClassHead) head, (Assessment) totals, fields, priors, decision);
  }

  @Override
  public void write(Json.Fields model) {
    model.put("class_weight", priors.toJson());
    if (!decision.isUsual()) {
      model.put("decision", decision.toJson());
    }
  }

  @Override
  public void write(Truth label, Json.Fields row) {
    row.put("class", label.position());
  }

  @Override
  public Truth readLabel(Json row) {
    int position = row.get("class").integer();
    Json.Malformed.unless(
        position >= 0 && position < classes.size(), "the rows do not match the classes");
    return Truth.at(position);
  }

  /** Finds classes in a model file. */
  static final class Reading implements Reader {
    @Override
    public ObservationModel likelihood(String name, Json model, Encoding encoding) {
      return of(encoding).areGrades
          ? ClassLinks.read(name, model)
          : new Signs(Signs.linkNamed(name));
    }

    @Override
    public Saved read(Json model, Encoding encoding, ObservationModel likelihood) {
      List<String> classes = encoding.classes();
      Tally tally = model.find("tally").map(t -> Tally.fromJson(t, classes)).orElse(new Tally(0));
      double[] masses = tally.masses(classes);
      for (Json row : model.find("rows").map(Json::items).orElse(List.of())) {
        masses[of(encoding).readLabel(row).position()] +=
            row.find("weight").map(Json::number).orElse(1.0);
      }
      double[] shares = Vectors.shares(masses);
      double[] priors = model.list("class_priors", classes.size()).numbers();
      ClassPriors rule =
          model
              .find("class_weight")
              .map(ClassPriors::fromJson)
              .orElseGet(() -> ClassPriors.behind(classes, shares, priors));
      Decision decision =
          model.find("decision").map(Decision::fromJson).orElse(Decision.likeliest());
      ClassLink link = ClassLinks.of(likelihood, classes);
      ClassProbabilities probabilities =
          new ClassProbabilities(
              model.find("tally").isPresent() ? link.inStream(masses) : link,
              model.get("calibration").number(),
              shares,
              priors,
              tally.exposures(classes),
              decision.among(classes));
      double curvature =
          model
              .find("calibration_curvature")
              .map(Json::number)
              .orElseGet(() -> Calibration.curvatureAfter(Arrays.stream(masses).sum()));
      return new Saved(
          new ClassTarget(classes, rule, decision, probabilities.areGrades()),
          new ClassHead(classes, probabilities, curvature));
    }
  }
}
