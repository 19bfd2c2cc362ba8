package io.cavity.model;

import io.cavity.fit.Model;
import io.cavity.kernel.forest.Cuts;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.Feature;
import java.util.Arrays;
import java.util.List;

/**
 * Where a forest has learnt to cut one column of numbers or dates.
 *
 * @param edges in the column's own units, or in days since 1970. They are equally far apart in
 *     rank.
 * @param rates how often a cut falls between each two edges, over the mean of them all
 */
public record CutRates(String column, double[] edges, double[] rates) {
  /** For each column of more than two numbers; none unless the kernel is auto or forest. */
  public static List<CutRates> of(Model model) {
    return model.anatomy().stream()
        .flatMap(found -> found.profiles().stream())
        .map(profile -> of(profile, model.encoding()))
        .toList();
  }

  private static CutRates of(Cuts.Profile profile, Encoding encoding) {
    Feature input = encoding.features().get(profile.column());
    return new CutRates(
        input.column(),
        Arrays.stream(profile.edges()).map(input::quantity).toArray(),
        profile.rates());
  }
}
