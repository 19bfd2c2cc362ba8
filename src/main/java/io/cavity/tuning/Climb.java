package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Inference;
import io.cavity.inference.Tracker;
import io.cavity.kernel.ForestTerm;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Parameter;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The search for thousands of values: a fixed number of steps up the evidence, while a {@link
 * Tracker} follows the sites. Each coordinate has its own stride, which grows while its slope keeps
 * its sign, as in Rprop. But the sign is softened, so that rounding cannot flip a step.
 *
 * <p>It does not seek the summit. So many values would fit the rows too well there, so at the end
 * the details are drawn back a little, and the main values settle once more.
 */
final class Climb {
  static final int STEPS = 40;

  /** Fine details wait for so many steps, and the last few are for the main values alone. */
  private static final int OPENING = 8;

  private static final int CLOSING = 4;

  /** The prior on fine details grows to its strength by this step, so that a sharp one can form. */
  private static final int FULL_PRIOR = 27;

  private static final double FIRST_PRIOR = 0.2;

  /** What is kept of each detail's coordinate at the close. */
  private static final double KEPT = 0.87;

  /** A slope of fewer nats takes less than a full stride. */
  private static final double FLAT = 0.02;

  private static final double FIRST_STRIDE = 0.3;
  private static final double LEAST_STRIDE = 0.01;
  private static final double MOST_STRIDE = 0.5;

  private final Tracker tracker;
  private final SearchSpace space;
  private final Screening screening;
  private final IntUnaryOperator inPlay;
  private final double[] x;
  private final double[] strides;
  private final double[] headings;

  Climb(Tracker tracker, SearchSpace space, double times) {
    this.tracker = tracker;
    this.space = space;
    inPlay = TuningRows.inPlay(tracker.observations());
    x = space.start(1);
    screening = Screening.of(tracker.observations(), space.columns(), times);
    double[] screened = screening.logWeights();
    for (int i = 0, column = 0; i < x.length; i++) {
      if (space.free().get(i).parameter().name().equals(ForestTerm.COLUMN_WEIGHT)) {
        x[i] = screened[column++ % screened.length];
      }
    }
    strides = space.each(f -> f.parameter().isDetail() ? FIRST_STRIDE / 2 : FIRST_STRIDE);
    headings = new double[x.length];
  }

  Hyperparameters run(Progress progress) {
    for (int step = 0; step < STEPS; step++) {
      progress.update("Tuning", work(step) / work(STEPS));
      if (step == STEPS - CLOSING) {
        drawBack();
      }
      take(step);
    }
    return space.at(x);
  }

  /**
   * Of the steps before this one. A step's time grows a little more slowly than the cube of its
   * rows.
   */
  private double work(int steps) {
    return Vectors.sum(steps, step -> Math.pow(inPlay.applyAsInt(step), 2.5));
  }

  List<Notice> notices() {
    int columns = space.columns().widths().length;
    if (screening.passed() == 0 || columns <= tracker.observations().count()) {
      return List.of();
    }
    return List.of(
        Notice.of(
            Code.FLATTERED,
            "Tuning picked %s of %s columns by these rows' labels, so leave-one-out flatters the model. Judge it by cross-validation (evaluate), or by {test}.",
            screening.passed(),
            columns));
  }

  private void take(int step) {

    Inference.Evidence evidence = tracker.step(space.process(x), inPlay.applyAsInt(step));
    double[] slopes = space.gradient(x, evidence, tracker.observations());
    double[] pulls = new double[x.length];
    space.penalty(x, pulls);
    double grown = Vectors.clamp((double) (step - OPENING) / (FULL_PRIOR - OPENING), 0, 1);
    for (int i = 0; i < x.length; i++) {
      Parameter parameter = space.free().get(i).parameter();
      boolean isFine = parameter.grain() == Parameter.Grain.FINE_DETAIL;
      boolean rests = step < OPENING ? isFine : step >= STEPS - CLOSING && parameter.isDetail();
      if (!rests) {
        move(i, slopes[i] - pulls[i] * (isFine ? FIRST_PRIOR + (1 - FIRST_PRIOR) * grown : 1));
      }
    }
  }

  private void move(int i, double slope) {
    double heading = slope / Math.sqrt(slope * slope + FLAT * FLAT);
    double agreement = heading * headings[i];
    double growth = 1 + agreement * (agreement > 0 ? 0.25 : 0.5);
    headings[i] = heading;
    strides[i] = Vectors.clamp(growth * strides[i], LEAST_STRIDE, MOST_STRIDE);
    SearchSpace.Free free = space.free().get(i);

    x[i] = Vectors.clamp(x[i] + strides[i] * heading, free.axis().low(), free.axis().high());
  }

  private void drawBack() {
    for (int i = 0; i < x.length; i++) {
      if (space.free().get(i).parameter().isDetail()) {
        x[i] *= KEPT;
      } else {
        strides[i] = Math.max(strides[i], FIRST_STRIDE / 2);
        headings[i] = 0;
      }
    }
  }
}
