package io.cavity.model;

import io.cavity.fit.Kept;
import java.util.List;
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
  static List<RowSites> of(List<String> fields, List<Kept.FieldSites> sites) {
    return IntStream.range(0, fields.size())
        .mapToObj(k -> of(fields.get(k), sites.get(k)))
        .toList();
  }

  private static RowSites of(String field, Kept.FieldSites sites) {
    return new RowSites(
        field,
        sites.cavities().means().clone(),
        sites.cavities().variances().clone(),
        sites.precisions().clone(),
        sites.forces().clone());
  }
}
