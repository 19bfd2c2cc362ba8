package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.option.Options;
import io.cavity.table.cell.NumberText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A positive number for each of some classes, as a setting gives them: No=0.9,Yes=0.1. */
final class ClassNumbers {
  private final String setting;
  private final Map<String, Double> given;

  /** The setting is named as in the template of a notice. The noun says what its numbers are. */
  ClassNumbers(String setting, String noun, Map<String, Double> given) {
    this.setting = setting;
    this.given = new TreeMap<>(given);
    this.given.forEach(
        (name, number) -> {
          if (!(number > 0 && number < 1e100)) {
            throw new InputException(
                Code.BAD_VALUE,
                setting + " gives '%s' the %s %s. It must be above 0 and below 1e100.",
                name,
                noun,
                number);
          }
        });
  }

  /** The form says what the setting must be. */
  static Map<String, Double> parse(String setting, String form, String text) {
    Map<String, Double> numbers = new LinkedHashMap<>();
    // A name may itself hold commas and equals signs, as in "<=50K=0.7".
    for (String pair : text.split("(?<==[0-9.eE+-]{1,30}),", -1)) {
      int cut = pair.lastIndexOf('=');
      if (cut < 0
          || numbers.put(
                  pair.substring(0, cut).strip(), Options.number(setting, pair.substring(cut + 1)))
              != null) {
        throw new InputException(Code.BAD_VALUE, setting + " must be %s; not '%s'.", form, text);
      }
    }
    return numbers;
  }

  boolean isEmpty() {
    return given.isEmpty();
  }

  /** For each class; 0 for one that was given none. */
  double[] among(List<String> classes) {
    double[] numbers = new double[classes.size()];
    given.forEach(
        (name, number) -> {
          if (find(name, classes) >= 0) {
            numbers[find(name, classes)] = number;
          }
        });
    return numbers;
  }

  /** Refuses a name that is no class, and two names for one. */
  void requireAmong(List<String> classes) {
    Set<Integer> named = new HashSet<>();
    for (String name : given.keySet()) {
      if (find(name, classes) < 0 || !named.add(find(name, classes))) {
        throw unknown(setting, name, classes);
      }
    }
  }

  static InputException unknown(String setting, String name, List<String> classes) {
    return new InputException(
        Code.UNKNOWN_CLASS,
        setting + " names '%s'%s. The classes are: %s.",
        name,
        find(name, classes) < 0 ? ", which is not a class" : " twice",
        String.join(", ", classes));
  }

  /** The class of this name, or else the only one that is spelt alike; −1 if there is none. */
  static int find(String name, List<String> classes) {
    if (classes.contains(name)) {
      return classes.indexOf(name);
    }
    List<String> alike =
        classes.stream()
            .filter(known -> NumberText.key(known).equals(NumberText.key(name)))
            .toList();
    return alike.size() == 1 ? classes.indexOf(alike.get(0)) : -1;
  }

  Json toJson() {
    Json.Fields json = Json.object();
    given.forEach(json::put);
    return json;
  }

  static Map<String, Double> fromJson(Json json) {
    return json.fields().keys().stream()
        .collect(Collectors.toMap(name -> name, name -> json.get(name).number()));
  }
}
