package io.cavity.model;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.online.OnlineFields;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Signs;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoding;
import io.cavity.targets.RowName;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Truth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Classes in a stream: it gives a new class its field, and learns the calibration as it goes. */
final class RunningClasses implements RunningHead {
  /** Labels count as sorted if they change this many times more rarely than when shuffled. */
  private static final int RARER = 10;

  private final OnlineFields online;
  private final ObservationModel likelihood;
  private ClassLink link;
  private final ClassPriors classPriors;
  private final Decision decision;
  private final Tally tally;
  private final Map<String, Long> counts = new HashMap<>();
  private Calibration calibration;
  private String lastLabel = "";
  private long runs;

  /** Those that have a field. While a block is learnt, the encoding may be ahead of them. */
  private List<String> classes;

  RunningClasses(
      ClassHead head,
      Assessment totals,
      OnlineFields online,
      ClassPriors priors,
      Decision decision) {
    this.online = online;
    this.likelihood = online.likelihood();
    this.classPriors = priors;
    this.decision = decision;
    tally = totals.tally().brief();
    calibration = new Calibration(head.probabilities().sharpness(), head.curvature());
    classes = head.classes();
    link = ClassLinks.of(likelihood, classes);
  }

  @Override
  public Predictions learn(
      Encoding encoding, double[] inputs, Truth label, double weight, Supplier<RowName> name) {
    String className = encoding.classes().get(label.position());
    if (!classes.contains(className)) {
      take(
          encoding.classes().stream()
              .filter(c -> c.equals(className) || classes.contains(c))
              .toList());
    }
    runs += className.equals(lastLabel) ? 0 : 1;
    lastLabel = className;
    counts.merge(className, 1L, Long::sum);

    int truth = classes.indexOf(className);
    ClassLink now = link.inStream(tally.masses(classes));
    List<Fields> before =
        online.learn(inputs, now.outcomes(truth).stream().map(y -> y.weighing(weight)).toList());
    double[] even = Vectors.of(classes.size(), k -> 1);
    ClassProbabilities plain = probabilities(now, even, even);
    Predictions prediction = new Predictions(classes, plain, before, List.of());
    tally.add(prediction, 0, truth, weight, name);
    if (before.size() > 1) {
      calibration = calibration.after(plain.scores(before, 0), truth, weight);
    }
    return prediction;
  }

  private void take(List<String> more) {
    if (link instanceof SignLink) {
      shareOut(more);
    }
    classes = more;
    link = ClassLinks.of(likelihood, more);
  }

  /** A field that two classes share is the later one's, and its negative the earlier one's. */
  private void shareOut(List<String> more) {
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
  }

  @Override
  public int rows() {
    return tally.total().rows();
  }

  @Override
  public Assessment scores() {
    return new Assessment(classes, tally.brief(), decision.among(classes));
  }

  @Override
  public ClassHead snapshot(Encoding encoding, List<Notice> notices) {
    if (!classes.equals(encoding.classes())) { // a refused row can leave a class without a field
      take(encoding.classes());
    }
    double rows = counts.values().stream().mapToDouble(count -> count).sum();
    double shuffled =
        counts.values().stream().mapToDouble(count -> count * (1 - count / rows)).sum();
    if (RARER * runs < shuffled) {
      notices.add(
          Notice.of(
              Code.SORTED_ROWS,
              "The rows seem to be sorted by class. Online learning depends on their order, and its running error then means little: shuffle them if you can."));
    }
    link = ClassLinks.of(likelihood, classes, notices);
    double[] masses = tally.masses(classes);
    double[] priors = classPriors.resolve(classes, masses, notices);
    return new ClassHead(
        classes,
        probabilities(link.inStream(masses), Vectors.shares(masses), priors),
        calibration.curvature());
  }

  private ClassProbabilities probabilities(ClassLink now, double[] shares, double[] priors) {
    return new ClassProbabilities(
        now,
        calibration.sharpness(),
        shares,
        priors,
        tally.exposures(classes),
        decision.among(classes));
  }
}
