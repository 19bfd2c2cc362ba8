package io.cavity.kernel;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The built-in kernels, and every kernel by name. Formulas are for rows u and v after scaling. */
public final class Kernels {
  private static final List<Kernel> BUILT_IN =
      List.of(
          rbf(), perceptron(), committee(), signCommittee(), matern32(), matern52(), polynomial(2));

  private Kernels() {}

  /** exp(−‖u − v‖²/2). */
  public static Kernel rbf() {
    return new Rbf();
  }

  /** u·v, the simple perceptron. */
  public static Kernel perceptron() {
    return new Perceptron();
  }

  /** (2/π) asin( u·v / √((1 + ‖u‖²)(1 + ‖v‖²)) ), infinitely many error-function units. */
  public static Kernel committee() {
    return new Committee("committee", 1);
  }

  /** (2/π) asin( u·v / (‖u‖ ‖v‖) ), infinitely many sign units; 0 for the zero row. */
  public static Kernel signCommittee() {
    return new Committee("sign-committee", 0);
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
    List<Kernel> all = new ArrayList<>(BUILT_IN);
    try {
      ServiceLoader.load(Kernel.class).forEach(all::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InputException("A kernel plug-in does not load: " + e.getMessage(), e);
    }
    return List.copyOf(all);
  }

  /** The kernel with this name, in any letter case. Only one may have it. */
  public static Kernel named(String name) {
    List<Kernel> all = all();
    List<Kernel> found = all.stream().filter(k -> k.name().equalsIgnoreCase(name)).toList();
    if (found.isEmpty()) {
      throw new InputException(
          "There is no kernel named '%s'. Choose from %s, or put its plug-in on the class path (CAVITY_CLASSPATH)."
              .formatted(name, String.join(", ", all.stream().map(Kernel::name).toList())));
    }
    if (found.size() > 1) {
      throw new InputException(
          "The kernels %s and %s are both named '%s'. Rename one, or take it off the class path."
              .formatted(
                  found.get(0).getClass().getName(), found.get(1).getClass().getName(), name));
    }
    return found.get(0);
  }
}
