package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Tilted;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What each training row's label adds to one field, in the order of the rows that have a label.
 *
 * @param className the class that the field speaks for: of two, the later
 * @param cavityMeans with {@code cavityVariances}, the field at each row without that row's label
 * @param precisions τ, how much the label narrows the field at its row
 * @param forces g, which is also the row's weight a in the mean of the field
 */
public record RowSites(
    String className,
    double[] cavityMeans,
    double[] cavityVariances,
    double[] precisions,
    double[] forces) {
  /** For each field, of a model that has its rows or their cavities. */
  static List<RowSites> of(FittedModel model) {
    List<String> names = fieldNames(model.encoding().classes());
    if (model.kept() instanceof KeptData.Rows rows) {
      List<Solution> fields = rows.posterior().solutions();
      List<Fields> cavities = rows.leftOut().get();
      return IntStream.range(0, names.size())
          .mapToObj(
              k ->
                  new RowSites(
                      names.get(k),
                      cavities.get(k).means().clone(),
                      cavities.get(k).variances().clone(),
                      fields.get(k).precisions().clone(),
                      fields.get(k).weights().clone()))
          .toList();
    }
    KeptData.Totals totals = (KeptData.Totals) model.kept();
    List<Fields> cavities =
        totals
            .cavities()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.METHOD_CANNOT,
                        "This %s model does not have its rows. Give the training table to sites(table).",
                        model.origin().method()));
    Assessment rows = totals.assessment();
    int first = model.encoding().classes().size() - names.size();
    return IntStream.range(0, names.size())
        .mapToObj(
            k ->
                of(
                    names.get(k),
                    model.posterior().likelihood(),
                    cavities.get(k),
                    i ->
                        (rows.truth(i) == first + k ? Outcome.ABOVE : Outcome.BELOW)
                            .weighing(rows.weight(i))))
        .toList();
  }

  /**
   * For rows that a basis has learnt, from the cavities that their labels would turn into its
   * posterior.
   */
  static List<RowSites> of(FittedModel model, BasisPosterior posterior, Observations rows) {
    List<String> names = fieldNames(model.encoding().classes());
    List<Fields> cavities = posterior.cavities(rows);
    return IntStream.range(0, names.size())
        .mapToObj(
            k -> of(names.get(k), posterior.likelihood(), cavities.get(k), i -> rows.outcome(k, i)))
        .toList();
  }

  static List<String> fieldNames(List<String> classes) {
    return classes.size() == 2 ? classes.subList(1, 2) : classes;
  }

  private static RowSites of(
      String className,
      ObservationModel likelihood,
      Fields cavities,
      IntFunction<Outcome> outcomes) {
    List<Tilted> tilted =
        IntStream.range(0, cavities.count())
            .mapToObj(i -> cavities.site(i, likelihood.of(outcomes.apply(i))).tilted())
            .toList();
    return new RowSites(
        className,
        cavities.means().clone(),
        cavities.variances().clone(),
        tilted.stream().mapToDouble(Tilted::precision).toArray(),
        tilted.stream().mapToDouble(Tilted::force).toArray());
  }
}
