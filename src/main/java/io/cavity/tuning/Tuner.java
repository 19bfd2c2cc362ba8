package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.Tracker;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One search for hyperparameters. */
public final class Tuner {
  /** A longer step in the logarithms can land on the plateau where every probability is ½. */
  private static final double MAX_STEP = 1.5;

  private static final int MAX_STEPS = 500;

  /** Shorter length scales to start from, if the first start finds nothing to learn. */
  private static final double[] SHRINKS = {1, 5, 25};

  /** A fit that beats guessing the outcomes' frequencies by fewer nats has learnt nothing. */
  private static final double LEAST_LESSON = 3;

  /** A coordinate that has gone this far and still slopes outwards may be running off. */
  private static final double FAR = 3;

  private final Inference inference;
  private final Request request;
  private final Observations data;
  private final double tolerance;
  private final Progress progress;
  private final double gainTolerance;
  private int fits;

  /**
   * What a search found.
   *
   * @param starts warm starts for the final fit; none if nothing was tuned
   * @param fits how many times the equations were solved
   */
  public record Result(
      Hyperparameters hyperparameters,
      List<Solution.Start> starts,
      int fits,
      List<Notice> notices) {
    /** Values that were not searched for here. */
    public static Result of(Hyperparameters values, int fits) {
      return new Result(values, List.of(), fits, List.of());
    }

    /** Parts make up for a choice among many columns, so that it needs no warning. */
    public Result with(Validation validation) {
      Predicate<Notice> holds = n -> n.code() != Code.FLATTERED || validation.parts().isEmpty();
      return new Result(
          hyperparameters.with(Optional.of(validation)),
          starts,
          fits,
          notices.stream().filter(holds).toList());
    }
  }

  private record Found(Cost cost, Lbfgs.Minimum minimum) {}

  private Tuner(Inference inference, Request request, double finalTolerance, Progress progress) {
    this.inference = inference;
    this.request = request;
    this.data = inference.observations();
    // The evidence is stationary at the fixed point, so the search can afford looser fits.
    this.tolerance = Vectors.clamp(10 * finalTolerance, 1e-8, 1e-3);
    this.gainTolerance = Vectors.clamp(10 * finalTolerance, 1e-8, 1e-2);
    this.progress = progress;
  }

  /** Where a search would start on these rows. Refuses what the parts do not declare. */
  public static Hyperparameters guess(Request request, Observations rows) {
    return new SearchSpace(request, rows).untuned();
  }

  /** The tolerance is that of the final fit, which has so many times the rows of this search. */
  public static Result tune(
      Inference inference,
      Supplier<Tracker> tracker,
      Request request,
      double tolerance,
      double times,
      Progress progress) {
    Observations data = inference.observations();
    SearchSpace space = new SearchSpace(request, data);
    if (space.tunesDetails()) {
      inference.requireRoom();
      Tracker own = tracker.get();
      SearchSpace quick =
          request.kernel().hasText()
              ? new SearchSpace(request.remembering(own.observations().rows()), data)
              : space;
      Climb climb = new Climb(own, quick, times);
      return new Result(
          climb.run(progress).under(request.kernel()), List.of(), Climb.STEPS, climb.notices());
    }
    Tuner tuner = new Tuner(inference, request, tolerance, progress);
    return space.free().isEmpty()
        ? Result.of(space.untuned(), 0)
        : tuner.result(tuner.search(space));
  }

  private Found search(SearchSpace space) {
    if (request.criterion() == Criterion.LOO_ERRORS) {
      double expected = 2.0 * LeaveOneOutErrors.steps(space) * space.free().size();
      LeaveOneOutErrors cost = new LeaveOneOutErrors(inference, space, counter(expected));
      return new Found(cost, cost.minimise());
    }
    if (request.criterion() != Criterion.EVIDENCE) {
      return followRidges(fromScratch(space));
    }
    if (!request.ard() || !space.tunesLengthScales()) {
      return fromScratch(space);
    }
    // The priors draw the columns' length scales together, so the best common one is a good start.
    Found common = fromScratch(new SearchSpace(request.isotropic(), data));
    Cost cost = cost(space);
    cost.accept(common.cost.accepted());
    return descend(cost, space.pointOf(common.cost.space.at(common.minimum.x())))
        .orElseThrow(cost::failure);
  }

  private Found fromScratch(SearchSpace space) {
    List<Cost> tried = new ArrayList<>();
    List<Found> endings = new ArrayList<>();
    for (double shrink : SHRINKS) {
      Cost cost = cost(space);
      tried.add(cost);
      Optional<Found> ended = descend(cost, space.start(shrink));
      ended.ifPresent(endings::add);
      if (!space.tunesLengthScales() || ended.filter(this::hasLearnt).isPresent()) {
        break;
      }
    }
    return endings.stream()
        .reduce((best, next) -> next.minimum.value() < best.minimum.value() - 0.01 ? next : best)
        .orElseThrow(tried.get(0)::failure);
  }

  private boolean hasLearnt(Found ended) {
    ObservationModel likelihood = ended.cost.space.at(ended.minimum.x()).observationModel();
    double guessing = likelihood.isScaleFree() ? lossOfShares() : lossOfOneField(ended, likelihood);
    return ended.minimum.value() < guessing - LEAST_LESSON;
  }

  /** Of one Gaussian for all rows, as wide as their posterior means are spread. */
  private double lossOfOneField(Found ended, ObservationModel likelihood) {
    double[] means = ended.cost.accepted().get(0).means();
    double mean = Vectors.mean(means);
    double variance = Vectors.variance(means);
    return -Vectors.sum(data.count(), i -> likelihood.of(data.outcome(0, i)).logZ(mean, variance));
  }

  private double lossOfShares() {
    double guessing = 0;
    double total = Arrays.stream(data.weights()).sum();
    for (int field = 0; field < data.fields(); field++) {
      Map<Outcome, Double> weights = new LinkedHashMap<>();
      data.outcomes(field).forEach(y -> weights.merge(y.weighing(1), y.weight(), Double::sum));
      for (double weight : weights.values()) {
        guessing -= weight * Math.log(weight / total);
      }
    }
    return guessing;
  }

  private Cost cost(SearchSpace space) {
    double steps = 6.0 + space.free().size() / 4.0;
    boolean withPriors = request.criterion() == Criterion.EVIDENCE;
    return request.criterion() == Criterion.LOO
        ? new LeaveOneOutLoss(inference, space, counter(steps * 2 * space.free().size()))
        : new FreeEnergy(inference, tolerance, space, withPriors, counter(steps));
  }

  /** Counts a fit, of which about so many are expected. */
  private Runnable counter(double expected) {
    return () -> progress.update("Tuning", -Math.expm1(-fits++ / expected));
  }

  private Optional<Found> descend(Cost cost, double[] from) {
    return cost.at(from).map(start -> descend(cost, start));
  }

  private Found descend(Cost cost, Lbfgs.Point start) {
    double[] low = cost.space.each(f -> f.axis().low());
    double[] high = cost.space.each(f -> f.axis().high());
    double[] curvatures = cost.space.each(f -> f.declared().parameter().curvature());
    Lbfgs search =
        new Lbfgs(low, high, curvatures, MAX_STEP, gainTolerance * cost.slack(), MAX_STEPS);
    return new Found(cost, search.minimise(cost, start));
  }

  /**
   * Without priors, the cost can fall ever more slowly towards a bound, and the search then stops
   * at an arbitrary value. Where the bound itself is no worse, the value is put there and reported.
   */
  private Found followRidges(Found ended) {
    Found best = ended;
    List<SearchSpace.Free> free = ended.cost.space.free();
    for (int i = 0; i < free.size(); i++) {
      Axis axis = free.get(i).axis();
      double[] x = best.minimum.x().clone();
      double travelled = x[i] - axis.centre();
      if (axis.isInside(x[i])
          && Math.abs(travelled) > FAR
          && travelled * best.minimum.gradient()[i] < 0) {
        x[i] = travelled > 0 ? axis.high() : axis.low();
        double level = best.minimum.value();
        Optional<Lbfgs.Point> atBound = ended.cost.at(x).filter(point -> point.value() <= level);
        best = atBound.isPresent() ? descend(ended.cost, atBound.get()) : best;
      }
    }
    return best;
  }

  /** Of a warp or of the noise's tails, whose bounds are shapes like any other. */
  private static boolean isShape(Hyperparameter h) {
    return h.owner() == Hyperparameter.Owner.LIKELIHOOD && !h.name().equals(Parameter.NOISE);
  }

  private Result result(Found ended) {
    if (ended.minimum.ending() == Lbfgs.Ending.OUT_OF_STEPS) {
      throw new ConvergenceException(
          Code.NOT_CONVERGED,
          "Tuning did not converge in %s steps. Try {tune evidence}, a looser {tolerance}, or fixing some values.",
          MAX_STEPS);
    }
    Hyperparameters found = ended.cost.space.at(ended.minimum.x());
    List<Notice> notices = new ArrayList<>();
    if (ended.minimum.ending() == Lbfgs.Ending.BLOCKED) {
      notices.add(
          Notice.of(
              Code.TUNING_BLOCKED,
              "Tuning stopped beside values where the equations have no solution, so better ones may exist. Try more {noise}, less {flip} or more {max-iterations}."));
    }
    List<String> bounded =
        found.all().stream()
            .filter(h -> h.status().isAtBound() && h.owner() != Hyperparameter.Owner.GROUPS)
            .filter(h -> found.observationModel().isScaleFree() || !isShape(h))
            .map(found::nameOf)
            .toList();
    if (!bounded.isEmpty()) {
      notices.add(
          Notice.of(
              Code.TUNING_AT_BOUND,
              "Tuning ended at a bound for: %s. The data do not pin such a value down.",
              String.join(", ", bounded)));
    }
    return new Result(found, ended.cost.starts(), fits, notices);
  }
}
