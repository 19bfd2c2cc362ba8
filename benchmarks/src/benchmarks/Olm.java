package benchmarks;

import io.cavity.theory.olm.Spectrum;
import io.cavity.theory.olm.simulation.Machine;
import io.cavity.theory.olm.simulation.Sampler;
import io.cavity.theory.olm.simulation.Selection;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;

/**
 * Times one realisation at n = m = 1,000 beside enumerating n = 16, and spectra of growing samples.
 */
public final class Olm {
  private Olm() {}

  public static void main(String[] args) {
    SplittableRandom random = new SplittableRandom(0);
    for (Selection selection : Selection.values()) {
      double large =
          seconds(
              () ->
                  new Machine(1000, 1000, 1.5, 0.5, selection, Sampler.ORDER)
                      .draw(random)
                      .entropy());
      double small =
          seconds(
              () ->
                  new Machine(16, 16, 1.5, 0.5, selection, Sampler.ENUMERATE)
                      .draw(random)
                      .entropy());
      System.out.printf(
          Locale.ROOT,
          "%s at n = 1000: %.4f s, %.3f of enumerating n = 16%n",
          selection,
          large,
          large / small);
    }
    for (int trials : new int[] {100_000, 1_000_000, 10_000_000}) {
      double taken =
          seconds(
              () -> Spectrum.of(random.doubles(trials).mapToObj(x -> (long) (1 / x))).relevance());
      System.out.printf(
          Locale.ROOT, "a spectrum of %d trials: %.0f ns each%n", trials, 1e9 * taken / trials);
    }
  }

  private static double seconds(DoubleSupplier work) {
    double least = Double.POSITIVE_INFINITY;
    for (int run = 0; run < 5; run++) {
      long started = System.nanoTime();
      if (Double.isNaN(work.getAsDouble())) {
        throw new IllegalStateException("The result is not a number");
      }
      least = Math.min(least, (System.nanoTime() - started) / 1e9);
    }
    return least;
  }
}
