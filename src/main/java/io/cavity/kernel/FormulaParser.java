package io.cavity.kernel;

import io.cavity.Code;
import io.cavity.InputException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a {@link KernelFormula} by recursive descent. */
final class FormulaParser {
  static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_-]+");

  private final String text;
  private final Function<String, Kernel> lookUp;
  private int position;

  FormulaParser(String text, Function<String, Kernel> lookUp) {
    this.text = text;
    this.lookUp = lookUp;
  }

  KernelFormula parse() {
    if (text.chars().filter(c -> c == '(').count() > KernelFormula.MAX_TERMS) {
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
    return KernelFormula.of(lookUp.apply(name.group()));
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
