package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Tilted;
import io.cavity.likelihood.WeightedLabel;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Internal: what each training row's label adds to one field.
 *
 * @param precisions τ, how much it narrows the field at its row
 * @param forces g, which is also the row's weight a in the mean of the field
 */
public record RowSites(double[] precisions, double[] forces) {
  /** For each field; none if the rows are gone. */
  static List<RowSites> of(FittedModel model) {
    if (model.kept() instanceof KeptData.Rows rows) {
      return rows.posterior().solutions().stream()
          .map(field -> new RowSites(field.precisions(), field.weights()))
          .toList();
    }
    KeptData.Totals totals = (KeptData.Totals) model.kept();
    List<Fields> cavities = totals.cavities().orElse(List.of());
    int first = model.encoding().classes().size() - cavities.size();
    return IntStream.range(0, cavities.size())
        .mapToObj(
            k ->
                of(model.posterior().likelihood(), cavities.get(k), totals.assessment(), first + k))
        .toList();
  }

  private static RowSites of(
      Likelihood likelihood, Fields cavities, Assessment rows, int positive) {
    RowSites sites = new RowSites(new double[cavities.count()], new double[cavities.count()]);
    for (int i = 0; i < cavities.count(); i++) {
      Tilted tilted =
          new WeightedLabel(
                  likelihood, rows.truth(i) == positive ? rows.weight(i) : -rows.weight(i))
              .tilt(cavities.means()[i], cavities.variances()[i]);
      sites.precisions[i] = tilted.precision();
      sites.forces[i] = tilted.force();
    }
    return sites;
  }
}
