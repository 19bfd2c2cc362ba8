package io.cavity.model;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.Optional;

/**
 * Gives class probabilities as {@link Predictions}, and scores them in an {@link Assessment}.
 *
 * @param curvature how firmly the rows have fixed the calibration, for going on online
 */
record ClassHead(List<String> classes, ClassProbabilities probabilities, double curvature)
    implements Head {
  ClassHead deciding(Decision decision) {
    return new ClassHead(classes, probabilities.deciding(decision.among(classes)), curvature);
  }

  @Override
  public Predictions answer(List<Fields> fields, List<Notice> notices) {
    return new Predictions(classes, probabilities, fields, notices);
  }

  @Override
  public Assessment score(List<Fields> fields, Examples truth, List<Notice> notices) {
    return new Assessment(answer(fields, notices), truth);
  }

  /**
   * Two classes and grades have the likelihood's own probabilities, unless tuning may have
   * overfitted.
   */
  @Override
  public ClassHead calibrated(LeaveOneOut heldOut, boolean isValidated) {
    double sharpness =
        (classes.size() <= 2 || probabilities.areGrades()) && !isValidated
            ? 1
            : Calibration.minimising(probabilities.loss(heldOut), curvature, isValidated);
    return new ClassHead(classes, probabilities.sharpened(sharpness), curvature);
  }

  @Override
  public Assessment total(LeaveOneOut heldOut) {
    return new Assessment(
        classes, Tally.of(classes, heldOut.sum(probabilities::totals)), probabilities.rule());
  }

  @Override
  public double entropy(double mean, double variance) {
    return probabilities.link().entropy(mean, variance) * Math.log(2);
  }

  /** Under other priors than the classes' shares, guessing is no fair yardstick. */
  @Override
  public Optional<Notice> noSignal(Scores heldOut) {
    double[] shares = probabilities.shares();
    double entropy =
        -Vectors.sum(shares.length, k -> shares[k] == 0 ? 0 : shares[k] * Math.log(shares[k]));
    if (probabilities.isReweighted() || heldOut.logLoss() < entropy) {
      return Optional.empty();
    }
    double guessing = 1 - Vectors.maxAbs(shares);
    double error = ((Assessment) heldOut).errorRateOfLikeliest();
    String why =
        error > guessing + Math.sqrt(guessing * (1 - guessing) / heldOut.rows())
            ? " The leave-one-out error is above chance because a row that is left out makes its own class the rarer; on new rows expect about %s."
            : "";
    String text =
        "To this model the inputs say nothing about the label: it does no better than guessing the classes' shares.";
    return Optional.of(Notice.of(Code.NO_SIGNAL, text + why, Summary.Unit.SHARE.text(guessing)));
  }

  @Override
  public void write(Json.Fields model) {
    model.put("calibration", probabilities.sharpness()).put("class_priors", probabilities.priors());
    if (probabilities.link() instanceof GradeLink link) {
      ClassLinks.write(link.likelihood(), model);
    }
  }

  @Override
  public void writeTotals(Scores totals, boolean withIds, Json.Fields model) {
    Json tally = ((Assessment) totals).tally().toJson(classes, withIds);
    model.put("calibration_curvature", curvature).put("tally", tally);
  }

  @Override
  public Assessment readTotals(Json model) {
    return new Assessment(
        classes, Tally.fromJson(model.get("tally"), classes), probabilities.rule());
  }
}
