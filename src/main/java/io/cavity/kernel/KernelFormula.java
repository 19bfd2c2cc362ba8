package io.cavity.kernel;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One kernel, or a sum or product of kernels, such as {@code rbf+perceptron}. Each kernel in it is
 * a term with its own length scale and variance.
 */
public final class KernelFormula {
  static final int MAX_TERMS = 16;

  private final String text;
  private final boolean isSum;
  private final List<Kernel> kernels;

  /** The formula multiplied out: a sum of products of terms, which are given by position. */
  private final List<int[]> products;

  private KernelFormula(String text, boolean isSum, List<Kernel> kernels, List<int[]> products) {
    if (kernels.size() > MAX_TERMS) {
      throw new InputException("A kernel may have at most " + MAX_TERMS + " terms.");
    }
    this.text = text;
    this.isSum = isSum;
    this.kernels = kernels;
    this.products = products;
  }

  public static KernelFormula of(Kernel kernel) {
    if (!FormulaParser.NAME.matcher(kernel.name()).matches()) {
      throw new InputException(
          "The kernel name '" + kernel.name() + "' may hold only letters, digits, - and _.");
    }
    return new KernelFormula(kernel.name(), false, List.of(kernel), List.of(new int[] {0}));
  }

  /** Reads names joined by {@code +} and {@code *}, with brackets. */
  public static KernelFormula parse(String text) {
    return parse(text, Kernels::named);
  }

  /** The same, asking {@code lookUp} for each name from left to right. */
  public static KernelFormula parse(String text, Function<String, Kernel> lookUp) {
    return new FormulaParser(text, lookUp).parse();
  }

  public KernelFormula plus(KernelFormula other) {
    List<int[]> sum = Stream.concat(products.stream(), renumbered(other).stream()).toList();
    return new KernelFormula(text + "+" + other.text, true, joined(other), sum);
  }

  public KernelFormula times(KernelFormula other) {
    List<int[]> expanded = new ArrayList<>();
    for (int[] left : products) {
      for (int[] right : renumbered(other)) {
        expanded.add(IntStream.concat(Arrays.stream(left), Arrays.stream(right)).toArray());
      }
    }
    return new KernelFormula(asFactor() + "*" + other.asFactor(), false, joined(other), expanded);
  }

  /** The terms, from left to right. */
  public List<Kernel> kernels() {
    return kernels;
  }

  /** Whether this is the perceptron kernel alone, whose field is a weighted sum of the inputs. */
  public boolean isLinear() {
    return kernels.size() == 1 && kernels.get(0) instanceof Perceptron;
  }

  /** The formula as {@link #parse} reads it. */
  @Override
  public String toString() {
    return text;
  }

  List<int[]> products() {
    return products;
  }

  private String asFactor() {
    return isSum ? "(" + text + ")" : text;
  }

  private List<Kernel> joined(KernelFormula other) {
    return Stream.concat(kernels.stream(), other.kernels.stream()).toList();
  }

  private List<int[]> renumbered(KernelFormula other) {
    return other.products.stream()
        .map(product -> Arrays.stream(product).map(term -> term + kernels.size()).toArray())
        .toList();
  }
}
