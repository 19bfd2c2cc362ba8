package io.cavity.table.encoding;

import static io.cavity.table.encoding.NewClasses.FEW;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A label of classes, whose value is a position among their names.
 *
 * @param names as the user wrote them; in sort order, unless they are listed grades
 * @param exact whether a label such as NA is a class
 */
public record Classes(List<String> names, boolean exact, Spellings.Rule rule, Grading grading)
    implements Label {
  /** Fewer rows with a marker such as NA are taken to have no label. */
  private static final int LEAST_OF_A_CLASS = 3;

  /** No classes yet, and the rule by which they will be told apart. */
  public static Classes none(boolean isText, boolean exact, Spellings.Rule asked) {
    Spellings.Rule rule =
        exact && asked != Spellings.Rule.EXACT ? Spellings.Rule.EXACT_WORDS : asked;
    return new Classes(List.of(), exact, isText ? Spellings.Rule.TYPED : rule, Grading.NONE);
  }

  /** The same as grades: those listed, lowest first, or with no list numbers by their value. */
  public Classes graded(List<String> listed, Missing missing) {
    return listed.isEmpty()
        ? new Classes(names, exact, rule, Grading.BY_VALUE)
        : new Classes(Grading.distinct(listed, rule, missing), exact, rule, Grading.LISTED);
  }

  /** The same rules for other names. */
  public Classes of(List<String> others) {
    return new Classes(others, exact, rule, grading);
  }

  /**
   * Finds the classes of a training column, which the user may have called categorical. Where fewer
   * than two classes will do, the column is only the start of the labels.
   */
  public Classes fit(Column column, boolean categorical, int fewest, Consumer<Notice> warnings) {
    if (grading == Grading.LISTED) {
      long present = Arrays.stream(values(column)).filter(k -> k >= 0).distinct().count();
      if (present < fewest) {
        throw column.refusal(
            Code.TOO_FEW_CLASSES,
            SUBJECT + "has %s. A fit needs rows of two grades or more.",
            present == 0 ? "no values" : "only one grade");
      }
      return this;
    }
    DistinctValues levels = levels(column);
    if (levels.size() < fewest) {
      boolean dropped = levels.size() > 0 && levels.total() < column.size() && !exact;
      throw column.refusal(
          Code.TOO_FEW_CLASSES,
          SUBJECT
              + "has %s. A classifier needs two classes or more: choose the label with {label}"
              + (dropped
                  ? ", or give {exact-labels} if a label such as NA is a class."
                  : ", or for an amount give {target number}."),
          levels.size() == 0
              ? "no values"
              : "only one class, " + Place.quote(levels.names().get(0)));
    }
    List<String> names = levels.names();
    grading.requirePlaces(names, column);
    if (!categorical && !column.isText() && looksContinuous(names, levels)) {
      throw column.refusal(
          Code.NOT_CLASSES,
          SUBJECT
              + "looks continuous, with %s different numbers in %s rows. To predict a number, give {target number}, or in a program use a regressor. Otherwise choose another {label}, or name this one in {categorical} if these are classes.",
          names.size(),
          levels.total());
    }
    if (names.size() > Limits.CLASSES) {
      throw column.refusal(
          Code.PAST_LIMIT,
          SUBJECT + "has %s classes, more than the limit of %s. Choose the label with {label}.",
          names.size(),
          Limits.CLASSES);
    }
    if (!categorical && names.size() > FEW && 3L * names.size() > 2L * levels.total()) {
      throw column.refusal(
          Code.NOT_CLASSES,
          SUBJECT + "differs in %s, like an id or free text. Choose another with {label}.",
          names.size() == levels.total() ? "every row" : "most rows");
    }
    if (!categorical
        && !column.isText()
        && names.size() > FEW
        && names.stream().allMatch(DateText::isDate)) {
      throw column.refusal(Code.NOT_CLASSES, SUBJECT + "holds dates. Choose another with {label}.");
    }
    Classes classes = of(names);
    reportSpellings(column, levels, warnings);
    if (fewest >= 2) {
      classes.reportLoneClasses(column, levels, warnings);
    }
    return classes;
  }

  private static void reportSpellings(
      Column column, DistinctValues levels, Consumer<Notice> warnings) {
    List<String> merged = levels.firstMerged();
    if (!merged.isEmpty()) {
      String text =
          "has several spellings of one class, such as %s and %s. They were merged; {exact-values} keeps them apart.";
      warnings.accept(
          column.notice(
              Code.MERGED_LABELS,
              SUBJECT + text,
              Place.quote(merged.get(0)),
              Place.quote(merged.get(1))));
    }
    levels
        .firstDoubt()
        .filter(two -> levels.rule() == Spellings.Rule.LOOSE)
        .map(two -> two.notice(column, Code.SIMILAR_CATEGORIES, SUBJECT, "count as two classes"))
        .ifPresent(warnings);
  }

  /**
   * Refuses a class that may be another spelling of one of the others, unless both were there
   * before.
   */
  public void requireDistinct(Column column, Classes before) {
    List<String> all =
        Words.concat(
            before.names, names.stream().filter(name -> !before.names.contains(name)).toList());
    if (!equals(before) && spellings(column).rule() == Spellings.Rule.SURE) {
      Optional<Notice> doubt =
          Spellings.Doubt.among(all, before.names.size())
              .map(
                  two ->
                      two.notice(column, Code.AMBIGUOUS_CELL, SUBJECT, "may be one class or two"));
      if (doubt.isPresent()) {
        throw new InputException(doubt.get(), null);
      }
    }
  }

  /** A marker such as NA must not be about as common as a class. */
  @Override
  public void requireRareMarkers(Column column) {
    String remedy =
        grading == Grading.LISTED ? "fit with it in {grades}" : "fit with {exact-labels}";
    Spellings spellings = spellings(column);
    Map<String, Integer> counts =
        DistinctValues.counts(
            column.texts().filter(text -> !text.isEmpty() && !column.missing().isDeclared(text)));
    int rows = counts.values().stream().mapToInt(Integer::intValue).sum();
    double common =
        Math.max(LEAST_OF_A_CLASS, rows * Math.min(0.1, 0.5 / Math.max(1, names.size())));
    for (String text : exact || column.isText() ? Set.<String>of() : counts.keySet()) {
      int count = counts.getOrDefault(text, 0);
      if (count >= common && column.missing().amongNumbers(text) && spellings.position(text) < 0) {
        throw column.refusal(
            Code.AMBIGUOUS_CELL,
            SUBJECT
                + "is %s in %s of %s rows, which may be a class or mean no label. If it is a class, "
                + remedy
                + "; if not, name it with {missing}.",
            Place.quote(text),
            count,
            rows);
      }
    }
  }

  /** In a table that is not tiny, a label that comes only once may be a slip of the pen. */
  private void reportLoneClasses(Column column, DistinctValues levels, Consumer<Notice> warnings) {
    List<String> lone = names.stream().filter(name -> levels.count(name) == 1).toList();
    if (lone.isEmpty() || levels.total() < FEW) {
      return;
    }
    int row =
        Arrays.stream(values(column)).boxed().toList().indexOf((double) names.indexOf(lone.get(0)));
    warnings.accept(
        Notice.of(
            Code.LONE_CLASS,
            "%s: only this row has the class %s%s. Check the spelling.",
            column.place(row),
            Place.quote(lone.get(0)),
            lone.size() > 1 ? ", and " + (lone.size() - 1) + " more have one row each" : ""));
  }

  /** "None" and "-" are classes among words, but not among numbers. */
  private DistinctValues levels(Column column) {
    Map<String, Integer> counts = DistinctValues.counts(column.written());
    Missing missing = column.missing();
    List<String> filled =
        counts.keySet().stream().filter(text -> !missing.amongNumbers(text)).toList();
    boolean numeric =
        filled.size() >= 2 && filled.stream().allMatch(NumberText::isNumber) && !column.isText();
    counts.keySet().removeIf(text -> Words.trim(text).isEmpty() || missing.isDeclared(text));
    if (!exact) {
      counts.keySet().removeIf(numeric ? missing::amongNumbers : column::isMissingWord);
    }
    return new DistinctValues(counts, rule);
  }

  /** Classes recur; measurements have many values, or many that come only once. */
  private boolean looksContinuous(List<String> names, DistinctValues levels) {
    if (!names.stream().allMatch(NumberText::isNumber)
        || (grading != Grading.NONE && names.size() <= FEW)) {
      return false;
    }
    long singles = names.stream().filter(name -> levels.count(name) == 1).count();
    if (names.stream().map(NumberText::exact).anyMatch(n -> n == null || n.scale() > 0)) {
      return names.size() > FEW || (names.size() > 2 && 2 * singles > names.size());
    }
    return names.size() > FEW
        ? 10 * singles >= names.size()
        : names.size() >= 10 && 2 * singles > names.size();
  }

  @Override
  public double[] values(Column column) {
    int[] found = spellings(column).positions(column);
    for (int row = 0; row < found.length; row++) {
      if (found[row] < 0 && !isNoLabel(column.cells().untrimmed(row), column)) {
        throw column.fault(
            row,
            Code.UNKNOWN_CLASS,
            grading == Grading.LISTED
                ? "is not one of the grades (%s). Correct it, name it with {missing}, or fit with it in {grades}."
                : "is not one of the model's classes (%s). Correct it, or name it with {missing}."
                    + (names.size() > 2 && names.stream().allMatch(Numbers::isWritten)
                        ? " If the label is a count or an amount, fit with {target number}."
                        : ""),
            names.isEmpty() ? "it has none yet" : Words.list(names));
      }
    }
    return Vectors.of(found.length, row -> found[row] < 0 ? Double.NaN : found[row]);
  }

  /** Among words, "Na" is an unknown class. "None" and "-" are no label unless they are classes. */
  private boolean isNoLabel(String text, Column column) {
    boolean isName = Missing.isMarker(text) && !column.missing().amongWords(text);
    return column.missing().amongNumbers(text)
        && (!isName
            || rule == Spellings.Rule.LOOSE
            || names.stream().allMatch(NumberText::isNumber));
  }

  private Spellings spellings(Column column) {
    return new Spellings(names, rule, column);
  }

  /** The class that a label typed by hand belongs to. */
  public Optional<String> find(String text, Missing missing) {
    int position = new Spellings(names, rule, false, List.of()).position(text);
    return position < 0 || missing.isDeclared(text)
        ? Optional.empty()
        : Optional.of(names.get(position));
  }

  @Override
  public LabelKind kind() {
    return grading == Grading.NONE ? LabelKind.CLASSES : LabelKind.GRADES;
  }

  @Override
  public int[] strata(double[] values) {
    return Arrays.stream(values).mapToInt(y -> Double.isNaN(y) ? -1 : (int) y).toArray();
  }

  @Override
  public boolean[] labelled(Column cells) {
    return newcomers().read(cells);
  }

  @Override
  public boolean isMissing(String text, Missing missing, boolean isText) {
    return newcomers().isMissing(text, missing, isText);
  }

  @Override
  public Classes grownBy(Column cells, Consumer<Notice> warnings) {
    if (grading == Grading.LISTED) {
      double[] unused = values(cells); // refuses any other label
      return this;
    }
    NewClasses found = newcomers();
    found.read(cells);
    Classes all = of(found.all());
    grading.requirePlaces(all.names, cells);
    all.requireDistinct(cells, this);
    String noun = grading == Grading.NONE ? "class" : "grade";
    NewValue.notices(found.arrivals, Code.NEW_CLASS, noun, kind().toString()).forEach(warnings);
    return all;
  }

  /** With those of these that it lacks. */
  public Classes plus(List<String> more, Missing missing) {
    NewClasses found = newcomers();
    more.forEach(name -> found.declare(name, missing));
    for (String name : found.all()) {
      if (grading != Grading.NONE
          && !names.contains(name)
          && (grading == Grading.LISTED || NumberText.exact(name) == null)) {
        String text =
            "%s has no place among the grades. List them all with {grades}, lowest first.";
        throw new InputException(Code.UNKNOWN_CLASS, text, Place.quote(name));
      }
    }
    return of(found.all());
  }

  private NewClasses newcomers() {
    return new NewClasses(names, exact, rule);
  }

  @Override
  public Spellings.Rule spelling() {
    return rule == Spellings.Rule.LOOSE || rule == Spellings.Rule.EXACT
        ? rule
        : Spellings.Rule.SURE;
  }

  @Override
  public Json.Fields addTo(Json.Fields json) {
    if (grading != Grading.NONE) {
      json.put("target", kind().toString()).put("grading", grading.toString());
    }
    return json.put("classes", names).put("exact_labels", exact).put("spelling", rule.toString());
  }

  public static Classes fromJson(Json json) {
    boolean exact = json.get("exact_labels").flag();
    Spellings.Rule usual = exact ? Spellings.Rule.EXACT_WORDS : Spellings.Rule.LOOSE;
    Classes classes =
        new Classes(
            json.get("classes").items(Json::text),
            exact,
            Spellings.Rule.fromJson(
                json, json.find("exact_values").isPresent() ? Spellings.Rule.EXACT : usual),
            json.find("grading").map(name -> name.constant(Grading.values())).orElse(Grading.NONE));
    boolean areDistinct = Set.copyOf(classes.names).size() == classes.names.size();
    Json.Malformed.unless(
        areDistinct && !classes.names.contains(""), "the classes are not distinct");
    return classes;
  }
}
