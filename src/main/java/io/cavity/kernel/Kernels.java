package io.cavity.kernel;

import io.cavity.parameter.Registry;
import java.util.List;
import java.util.OptionalInt;

/** The built-in kernels, and every kernel by name. Formulas are for rows u and v after scaling. */
public final class Kernels {
  private static final Registry<Kernel> KNOWN =
      new Registry<>(
          Kernel.class,
          "kernel",
          Kernel::name,
          List.of(
              rbf(),
              perceptron(),
              committee(),
              signCommittee(),
              matern32(),
              matern52(),
              polynomial(2),
              forest(),
              auto()));

  private Kernels() {}

  /**
   * The default model: a smooth (Matérn 5/2) term plus a {@link #forest}, which share a weight for
   * each column.
   */
  public static Kernel auto() {
    return SmoothAndForest.BLANK;
  }

  /**
   * exp(−Σ|r − r′|/ℓ) on the columns' ranks, infinitely many random trees. It learns where to cut.
   */
  public static Kernel forest() {
    return Forest.BLANK;
  }

  /** exp(−‖u − v‖²/2). */
  public static Kernel rbf() {
    return new Rbf();
  }

  /** u·v, the simple perceptron. */
  public static Kernel perceptron() {
    return new PerceptronKernel();
  }

  /** (2/π) asin( u·v / √((1 + ‖u‖²)(1 + ‖v‖²)) ), infinitely many error-function units. */
  public static Kernel committee() {
    return new CommitteeKernel("committee", 1);
  }

  /** (2/π) asin( u·v / (‖u‖ ‖v‖) ), infinitely many sign units; 0 for the zero row. */
  public static Kernel signCommittee() {
    return new CommitteeKernel("sign-committee", 0);
  }

  /** (1 + t) exp(−t), with t = √3 ‖u − v‖. */
  public static Kernel matern32() {
    return new Matern32();
  }

  /** (1 + t + t²/3) exp(−t), with t = √5 ‖u − v‖. */
  public static Kernel matern52() {
    return new Matern52();
  }

  /** (1 + u·v)^degree. */
  public static Kernel polynomial(int degree) {
    return new Polynomial(degree);
  }

  /** The degree, if the kernel is the polynomial one. */
  public static OptionalInt degree(Kernel kernel) {
    return kernel instanceof Polynomial p ? OptionalInt.of(p.degree()) : OptionalInt.empty();
  }

  /** The built-in kernels, then the plug-ins on the class path. */
  public static List<Kernel> all() {
    return KNOWN.all();
  }

  /** The kernel with this name, in any letter case. Only one may have it. */
  public static Kernel named(String name) {
    return KNOWN.named(name);
  }

  /** Without looking for plug-ins. */
  public static List<String> builtInNames() {
    return KNOWN.builtIn().stream().map(Kernel::name).toList();
  }
}
