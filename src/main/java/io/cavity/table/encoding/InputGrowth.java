package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.Feature;
import io.cavity.table.LeftOut;
import io.cavity.table.LeftOut.Cause;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What further labelled rows add to the inputs: new categories, and columns that were constant or
 * empty and now vary. Every number that is added is 0 in all earlier rows, and new columns come
 * last, so a model can go on from those rows.
 */
public final class InputGrowth {
  /** With fewer filled cells, words could as well be ids or notes as categories. */
  private static final int CELLS_TO_JUDGE_WORDS = 10;

  private final List<FittedFeature> features = new ArrayList<>();
  private final List<FittedFeature> constants;
  private final List<LeftOut> leftOut;
  private final NewValueNotices arrivals =
      new NewValueNotices(Code.NEW_CATEGORY, "category", "categories");
  private final ColumnChoice.Rules rules;

  /**
   * @param cells the labelled cells of a column, which must be there
   * @param isPresent whether the new rows have a column
   */
  public InputGrowth(
      List<FittedFeature> inputs,
      List<FittedFeature> constants,
      List<LeftOut> leftOut,
      Spellings.Rule spelling,
      Function<String, Column> cells,
      Predicate<String> isPresent) {
    this.constants = new ArrayList<>(constants);
    this.leftOut = new ArrayList<>(leftOut);
    rules =
        new ColumnChoice.Rules(
            Set.of(), Set.of(), ScaleRule.of(inputs).orElse(ScaleRule.MEAN), spelling);
    for (FittedFeature feature : inputs) {
      if (NewCategories.room(feature) > 0) {
        features.add(NewCategories.grown(feature, cells.apply(feature.column()), arrivals));
      } else if (feature instanceof QuantityFeature quantity
          && quantity.scale().standardised()
          && quantity.scale().deviation() == 0) {
        features.add(varying(quantity, cells.apply(feature.column())).orElse(feature));
      } else {
        features.add(feature);
      }
    }
    for (LeftOut out : leftOut) {
      if ((out.cause() == Cause.CONSTANT || out.cause() == Cause.EMPTY)
          && isPresent.test(out.column())) {
        wake(out, cells.apply(out.column()));
      }
    }
  }

  public List<FittedFeature> features() {
    return features;
  }

  public List<FittedFeature> constants() {
    return constants;
  }

  public List<LeftOut> leftOut() {
    return leftOut;
  }

  public void report(Consumer<Notice> warnings) {
    arrivals.report(warnings);
  }

  private void wake(LeftOut out, Column cells) {
    Optional<FittedFeature> constant =
        constants.stream().filter(each -> each.column().equals(out.column())).findAny();
    Optional<FittedFeature> woken =
        constant.isEmpty()
            ? filled(out, cells)
            : constant.get() instanceof QuantityFeature quantity
                ? varying(quantity, cells)
                : varying((CategoryFeature) constant.get(), cells);
    woken.ifPresent(
        feature -> {
          features.add(feature);
          leftOut.remove(out);
          constant.ifPresent(constants::remove);
          arrivals.add(
              cells.notice(
                  Code.NEW_INPUT,
                  "column %s was %s, and is an input now that it varies.",
                  out.reason()));
        });
  }

  private static Optional<FittedFeature> varying(QuantityFeature constant, Column cells) {
    double[] values = constant.read(cells, new CellTallies());
    MissingCodes codes =
        constant.codes().watchful()
            ? MissingCodes.among(values, constant.type() == Feature.Type.DATE)
            : MissingCodes.NONE;
    Scale scale = constant.scale().varyingTo(codes.removedFrom(values));
    return scale.deviation() > 0 ? Optional.of(constant.with(scale, codes)) : Optional.empty();
  }

  private Optional<FittedFeature> varying(CategoryFeature constant, Column cells) {
    NewValueNotices toldAsOne = new NewValueNotices(Code.NEW_CATEGORY, "", "");
    List<String> found = NewCategories.found(constant, cells, toldAsOne);
    if (found.isEmpty() || chosen(cells).isEmpty()) {
      return Optional.empty();
    }
    Spellings known = new Spellings(constant.levels(), constant.spelling(), cells);
    String first =
        cells
            .texts()
            .filter(text -> known.position(text) != null)
            .findFirst()
            .orElse(constant.levels().get(0));
    BinaryFeature two =
        BinaryFeature.varying(
            constant.column(), first, found.get(0), constant.spelling(), rules.scale());
    return Optional.of(
        two.plus(found.subList(1, Math.min(found.size(), CategoryFeature.MOST_LEVELS - 1))));
  }

  /** For a column whose earlier cells are unknown. Files of version 3 do not keep a constant. */
  private Optional<FittedFeature> filled(LeftOut out, Column cells) {
    Optional<FittedFeature> found =
        chosen(cells).filter(feature -> out.cause() == Cause.EMPTY || !feature.isConstant());
    if (found.isPresent() && found.get() instanceof QuantityFeature quantity) {
      Scale own = quantity.scale();
      Scale unmarked = new Scale(own.mean(), own.centre(), own.deviation(), own.rule(), false);
      return Optional.of(quantity.with(unmarked, quantity.codes()));
    }
    if (found.isEmpty()
        || cells.texts().filter(text -> !cells.isMissingWord(text)).count()
            < CELLS_TO_JUDGE_WORDS) {
      return Optional.empty();
    }
    return varying(
        new CategoryFeature(
            out.column(), List.of(Words.MISSING), List.of(1), 0, rules.spelling().of(cells)),
        cells);
  }

  /** What the cells would be by themselves; nothing if they are ids or notes. */
  private Optional<FittedFeature> chosen(Column cells) {
    return new ColumnChoice(cells, 1, 2, rules, saidOfTheWhole -> {}).feature();
  }
}
