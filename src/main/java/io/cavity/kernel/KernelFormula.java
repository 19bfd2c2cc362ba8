package io.cavity.kernel;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.parameter.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One kernel, or a sum or product of kernels, such as {@code rbf+perceptron}. Each kernel in it is
 * a term with its own length scale and variance.
 */
public final class KernelFormula {
  private static final int MAX_TERMS = 16;
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_-]+");

  private final String text;
  private final boolean isSum;
  private final List<Kernel> kernels;

  private final List<int[]> products;

  private KernelFormula(String text, boolean isSum, List<Kernel> kernels, List<int[]> products) {
    if (kernels.stream().filter(k -> !(k instanceof TextTerm)).count() > MAX_TERMS) {
      throw new InputException(Code.PAST_LIMIT, "A kernel may have at most %s terms.", MAX_TERMS);
    }
    this.text = text;
    this.isSum = isSum;
    this.kernels = kernels;
    this.products = products;
  }

  public static KernelFormula of(Kernel kernel) {
    if (!NAME.matcher(kernel.name()).matches()) {
      throw new InputException(
          Code.BAD_PLUG_IN,
          "The kernel name '%s' may hold only letters, digits, - and _.",
          kernel.name());
    }
    return new KernelFormula(kernel.name(), false, List.of(kernel), List.of(new int[] {0}));
  }

  /** Reads names joined by {@code +} and {@code *}, with brackets. */
  public static KernelFormula parse(String text) {
    return parse(text, Kernels::named);
  }

  /** The same, asking {@code lookUp} for each name from left to right. */
  public static KernelFormula parse(String text, Function<String, Kernel> lookUp) {
    return new Parser(text, lookUp).parse();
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

  /** With or without a last term for text columns, which the formula's name does not show. */
  public KernelFormula withText(boolean wanted) {
    if (wanted == hasText()) {
      return this;
    }
    if (wanted) {
      KernelFormula sum = plus(of(TextTerm.BLANK));
      return new KernelFormula(text, isSum, sum.kernels, sum.products);
    }
    return new KernelFormula(
        text,
        isSum,
        kernels.subList(0, kernels.size() - 1),
        products.subList(0, products.size() - 1));
  }

  public boolean hasText() {
    return kernels.get(kernels.size() - 1) instanceof TextTerm;
  }

  /** For a fit, which asks about these very rows again and again. */
  public KernelFormula remembering(double[][] rows, Columns columns) {
    return map(k -> k instanceof TextTerm term ? term.remembering(rows, columns) : k);
  }

  /** Lets go of what it was {@link #remembering}. */
  public void forget() {
    if (kernels.get(kernels.size() - 1) instanceof TextTerm term) {
      term.memory().close();
    }
  }

  /** The terms, from left to right. */
  public List<Kernel> kernels() {
    return kernels;
  }

  /** Whether this is the perceptron kernel alone, whose field is a weighted sum of the inputs. */
  public boolean isLinear() {
    return kernels.size() == 1 && kernels.get(0) instanceof PerceptronKernel;
  }

  public boolean hasForest() {
    return kernels.stream().anyMatch(ForestTerm.class::isInstance);
  }

  /** The formula as {@link #parse} reads it. */
  @Override
  public String toString() {
    return text;
  }

  /** The formula multiplied out, as a sum of products of terms' positions. */
  public List<int[]> products() {
    return products;
  }

  /** The same formula of other kernels, which keep their names. */
  public KernelFormula map(UnaryOperator<Kernel> change) {
    return new KernelFormula(text, isSum, kernels.stream().map(change).toList(), products);
  }

  /** Once each term has learnt what it wants from these encoded rows. */
  public KernelFormula fittedTo(double[][] rows, Columns columns) {
    return map(k -> k instanceof StatefulKernel stateful ? stateful.fittedTo(rows, columns) : k);
  }

  private Json.Fields state(int term) {
    return kernels.get(term) instanceof StatefulKernel stateful ? stateful.state() : Json.object();
  }

  /** The single numbers in a term's state, such as a polynomial's degree. */
  public Map<String, Double> constants(int term) {
    Json.Fields state = kernels.get(term) instanceof TextTerm ? Json.object() : state(term);
    Map<String, Double> constants = new LinkedHashMap<>();
    state.keys().stream()
        .filter(key -> state.get(key) instanceof Json.Numeral)
        .forEach(key -> constants.put(key, state.get(key).number()));
    return constants;
  }

  /** The form kept in model files, where kernels go by name and never by class. */
  public Json.Fields toJson() {
    List<Integer> terms = IntStream.range(0, kernels.size()).boxed().toList();
    Json.Fields json =
        Json.object().put("formula", text).put("states", Json.of(terms, this::state));
    return hasText() ? json.put("text", true) : json;
  }

  /** The formula that {@link #toJson} wrote. */
  public static KernelFormula fromJson(Json json) {
    KernelFormula named =
        parse(json.get("formula").text()).withText(json.find("text").map(Json::flag).orElse(false));
    Iterator<Json> states = json.list("states", named.kernels.size()).items().iterator();
    return named.map(
        kernel -> {
          Json state = states.next();
          return kernel instanceof StatefulKernel stateful ? stateful.restored(state) : kernel;
        });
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

  /** Reads a formula by recursive descent. */
  private static final class Parser {
    private final String text;
    private final Function<String, Kernel> lookUp;
    private int position;

    Parser(String text, Function<String, Kernel> lookUp) {
      this.text = text;
      this.lookUp = lookUp;
    }

    KernelFormula parse() {
      if (text.chars().filter(c -> c == '(').count() > MAX_TERMS) {
        throw new InputException(Code.PAST_LIMIT, "The kernel has too many brackets.");
      }
      KernelFormula formula = sum();
      if (position < text.length()) {
        throw expected("+ or *");
      }
      return formula;
    }

    private KernelFormula sum() {
      KernelFormula sum = product();
      while (accept('+')) {
        sum = sum.plus(product());
      }
      return sum;
    }

    private KernelFormula product() {
      KernelFormula product = factor();
      while (accept('*')) {
        product = product.times(factor());
      }
      return product;
    }

    private KernelFormula factor() {
      if (accept('(')) {
        KernelFormula inner = sum();
        if (!accept(')')) {
          throw expected(")");
        }
        return inner;
      }
      Matcher name = NAME.matcher(text).region(position, text.length());
      if (!name.lookingAt()) {
        throw expected("a name");
      }
      position = name.end();
      return of(lookUp.apply(name.group()));
    }

    private boolean accept(char symbol) {
      while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
        position++;
      }
      boolean found = position < text.length() && text.charAt(position) == symbol;
      if (found) {
        position++;
      }
      return found;
    }

    private InputException expected(String what) {
      return new InputException(
          Code.BAD_VALUE,
          "The kernel '%s' needs %s at character %s. Write it like rbf+perceptron or rbf*matern32.",
          text,
          what,
          position + 1);
    }
  }
}
