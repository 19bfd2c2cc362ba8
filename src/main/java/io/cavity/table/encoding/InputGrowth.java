package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private final List<NewValue> arrivals = new ArrayList<>();
  private final List<Notice> remarks = new ArrayList<>();
  private final Inputs before;
  private final ColumnChoice.Rules rules;

  public InputGrowth(Inputs before, Spellings.Rule spelling) {
    this.before = before;
    ScaleRule scale = before.scaleRule().orElse(ScaleRule.MEAN);
    rules = new ColumnChoice.Rules(Set.of(), Set.of(), ColumnChoice.Texts.NONE, scale, spelling);
  }

  /**
   * The inputs after some more rows.
   *
   * @param cells the labelled cells of a column, which must be there
   * @param isPresent whether the new rows have a column
   */
  public Inputs by(
      Function<String, Column> cells, Predicate<String> isPresent, Consumer<Notice> warnings) {
    List<Feature> features = new ArrayList<>();
    List<Feature> constants = new ArrayList<>(before.constants());
    Map<String, Omission> omitted = new LinkedHashMap<>(before.omitted());
    before.features().forEach(feature -> features.add(grown(feature, cells)));
    for (Map.Entry<String, Omission> out : before.omitted().entrySet()) {
      String name = out.getKey();
      Omission why = out.getValue();
      Optional<Feature> input =
          why.isIdle() && isPresent.test(name) ? woken(cells.apply(name), why) : Optional.empty();
      if (input.isPresent()) {
        features.add(input.get());
        omitted.remove(name);
        constants.removeIf(constant -> constant.column().equals(name));
        String template = "column %s was %s, and is an input now that it varies.";
        remarks.add(cells.apply(name).notice(Code.NEW_INPUT, template, why));
      }
    }
    remarks.forEach(warnings);
    NewValue.notices(arrivals, Code.NEW_CATEGORY, "category", "categories").forEach(warnings);
    return new Inputs(List.copyOf(features), constants, omitted);
  }

  private Feature grown(Feature feature, Function<String, Column> cells) {
    if (feature instanceof Categorical values && values.room() > 0) {
      Column column = cells.apply(feature.column());
      Categorical grown = values.plus(values.newLevels(column, arrivals));
      if (!grown.equals(values) && !values.spelling().forLater(column.isText()).isStrict()) {
        Spellings.Doubt.among(grown.levels(), values.levels().size())
            .ifPresent(doubt -> remarks.add(doubt.ofCategories(column)));
      }
      return grown;
    }
    return feature instanceof QuantityFeature quantity
            && quantity.scale().standardised()
            && quantity.scale().deviation() == 0
        ? varying(quantity, cells.apply(feature.column())).orElse(feature)
        : feature;
  }

  private Optional<Feature> woken(Column cells, Omission why) {
    for (Feature constant : before.constants()) {
      if (constant.column().equals(cells.name())) {
        return constant instanceof QuantityFeature quantity
            ? varying(quantity, cells)
            : varying((CategoryFeature) constant, cells);
      }
    }
    return filled(cells, why);
  }

  private static Optional<Feature> varying(QuantityFeature constant, Column cells) {
    double[] values = constant.read(cells, new CellTallies());
    MissingCodes codes =
        constant.codes().watchful()
            ? MissingCodes.among(values, constant.type() == Feature.Type.DATE)
            : MissingCodes.NONE;
    Scale scale = constant.scale().varyingTo(codes.removedFrom(values));
    return scale.deviation() > 0 ? Optional.of(constant.with(scale, codes)) : Optional.empty();
  }

  private Optional<Feature> varying(CategoryFeature constant, Column cells) {
    List<String> found = constant.newLevels(cells, new ArrayList<>()); // told as one new input
    if (found.isEmpty() || chosen(cells).isEmpty()) {
      return Optional.empty();
    }
    Spellings known = new Spellings(constant.levels(), constant.spelling(), cells);
    Optional<String> seen = cells.texts().filter(text -> known.position(text) >= 0).findFirst();
    String first = seen.orElse(constant.levels().get(0));
    BinaryFeature two =
        BinaryFeature.varying(
            constant.column(), first, found.get(0), constant.spelling(), rules.scale());
    return Optional.of(
        two.plus(found.subList(1, Math.min(found.size(), Categorical.MOST_LEVELS - 1))));
  }

  /** For a column whose earlier cells are unknown. Files of version 3 do not keep a constant. */
  private Optional<Feature> filled(Column cells, Omission why) {
    Optional<Feature> found =
        chosen(cells).filter(feature -> why == Omission.EMPTY || !feature.isConstant());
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
            cells.name(), List.of(Words.MISSING), List.of(1), 0, rules.spelling().of(cells)),
        cells);
  }

  /** What the cells would be by themselves; nothing if they are ids or notes. */
  private Optional<Feature> chosen(Column cells) {
    return new ColumnChoice(cells, 1, 2, rules, saidOfTheWhole -> {}).feature;
  }
}
