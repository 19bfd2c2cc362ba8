package io.cavity.option;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Require;
import io.cavity.inference.Method;
import io.cavity.inference.exact.Sampling;
import io.cavity.io.Json;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.likelihood.quantity.Link;
import io.cavity.linalg.Backend;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.encoding.LabelKind;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Pin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every option that a fit to any target has, in the order of {@code --help}. One declaration here
 * puts an option on the command line, in Spark and in {@code Trainer.with}; the code that heeds it
 * reads it from its {@link Settings}.
 */
public final class Options {
  private static final List<ModelOption<?>> ALL = new ArrayList<>();

  public static final ModelOption<String> LABEL =
      ofSchema("label", String.class, Schema::label)
          .help("COLUMN", "The column to predict. Default: the last.");
  public static final ModelOption<LabelKind> TARGET =
      ofSchema("target", LabelKind.class, Schema::target)
          .help(
              "KIND",
              "What the label is: classes, grades, number or time. Default: its cells decide.");
  public static final ModelOption<String[]> GRADES =
      ofSchema("grades", String[].class, (schema, names) -> schema.grades(List.of(names)))
          .help("GRADE", "The label's grades, lowest first, such as low,medium,high.");
  public static final ModelOption<String> EVENT =
      ofSchema("event", String.class, Schema::event)
          .help(
              "COLUMN",
              "The label is a time, and this column says whether it ended in the event (1) or was censored (0).");
  public static final ModelOption<String[]> IGNORE =
      ofSchema("ignore", String[].class, (schema, names) -> schema.ignore(List.of(names)))
          .help("COLUMN", "Columns that are not inputs.");
  public static final ModelOption<String> ID =
      ofSchema("id", String.class, Schema::id).help("COLUMN", "The column that names the rows.");
  public static final ModelOption<String> WEIGHT =
      ofSchema("weight", String.class, Schema::weight)
          .help(
              "COLUMN",
              "How much each row matters beside the others. The scale makes no difference.");
  public static final ModelOption<String> COUNTS =
      ofSchema("counts", String.class, Schema::counts)
          .help("COLUMN", "In place of weights, how many times each row was seen.");
  public static final ModelOption<String> GROUP =
      ofSchema("group", String.class, Schema::group)
          .help(
              "COLUMN",
              "Hold out together the rows that share a value here. Copies are in any case, and by default so are rows with one id; none takes each row by itself.");
  public static final ModelOption<String> TIME =
      ofSchema("time", String.class, Schema::time)
          .help("COLUMN", "Test each fold on rows later than all that it learnt.");
  public static final ModelOption<String[]> CATEGORICAL =
      ofSchema("categorical", String[].class, (schema, names) -> schema.categorical(List.of(names)))
          .help("COLUMN", "Columns of categories, whatever they look like.");
  public static final ModelOption<String[]> NUMERIC =
      ofSchema("numeric", String[].class, (schema, names) -> schema.numeric(List.of(names)))
          .help(
              "COLUMN",
              "Columns in which every number is a value, even if it looks like a row number or a code such as -9999.");

  public static final ModelOption<String[]> TEXT =
      ofSchema("text", String[].class, (schema, names) -> schema.text(List.of(names)))
          .help("COLUMN", "Columns of text, whatever they look like.");

  public static final ModelOption<Boolean> EXACT_LABELS =
      ofSchema("exact-labels", Boolean.class, Schema::exactLabels)
          .help("", "Take labels as they are written, so that NA is a class.");
  public static final ModelOption<Boolean> EXACT_VALUES =
      ofSchema("exact-values", Boolean.class, Schema::exactValues)
          .help("", "Keep apart all categories and classes whose texts differ, even Red and red.");

  public static final ModelOption<Boolean> MERGE_VALUES =
      ofSchema("merge-values", Boolean.class, Schema::mergeValues)
          .help(
              "",
              "Merge all categories and classes that differ only in case or as 1.1 and 1.10 do.");

  public static final ModelOption<Boolean> DROP_REPEATS =
      ofSchema("drop-repeats", Boolean.class, Schema::dropRepeats)
          .help("", "Keep only the first of rows with the same inputs and label.")
          .onlyFor(
              ", which sees each row once",
              Stream.of(Method.values())
                  .filter(method -> !method.streams())
                  .toArray(Method[]::new));

  public static final ModelOption<Scaling> SCALE =
      ofSchema("scale", Scaling.class, Schema::scaling).help("HOW", "standard (default) or none.");
  public static final ModelOption<String> METHOD_NAME =
      declare("method", String.class, null)
          .help("NAME", "auto (default: tap, or sparse for a large table), " + methodNames() + ".")
          .sets(
              (s, name) ->
                  isAuto(name) ? s.without(Keys.METHOD) : s.with(Keys.METHOD, method(name)));
  public static final ModelOption<String> KERNEL_NAME =
      declare("kernel", String.class, null)
          .help(
              "FORMULA",
              String.join(", ", Kernels.builtInNames())
                  + ", a plug-in's name, or a sum or product such as rbf+perceptron. Default: auto, or rbf with options that speak of one smooth kernel.")
          .sets((s, formula) -> s.with(Keys.KERNEL, KernelFormula.parse(formula)));
  public static final ModelOption<Integer> DEGREE =
      declare("degree", Integer.class, null).help("P", "Of the polynomial kernel. Default: 2.");
  public static final ModelOption<String> LENGTH_SCALE =
      byTermOrColumn("length-scale")
          .help(
              "X", "Hold the length scale. Default: tuned.\nBy term: 3,1. By column: glu=3,bmi=5");
  public static final ModelOption<String> VARIANCE =
      byTermOrColumn("variance")
          .help("X", "Hold the kernel's variance. Default: tuned.\nBy term: 1,0.1");
  public static final ModelOption<String> BIAS =
      tunedUnlessGiven("bias").help("X", "Hold the bias. Default: tuned.");
  public static final ModelOption<String> NOISE =
      heldUnlessAuto("noise")
          .help(
              "X",
              "The variance of the noise on the field, or auto. Default: 1 for classes and grades, and otherwise tuned.");
  public static final ModelOption<String> FLIP =
      heldUnlessAuto("flip")
          .help("X", "The share of wrong labels, below 0.5, or auto. Default: 0.");
  public static final ModelOption<Boolean> ARD =
      declare("ard", Boolean.class, false)
          .help("", "One length scale for each column, and a ranking of the columns.");
  public static final ModelOption<Criterion> TUNE =
      declare("tune", Criterion.class, Criterion.EVIDENCE)
          .help("BY", "evidence (default), plain-evidence, loo, loo-errors or none.");
  public static final ModelOption<Double> TOLERANCE =
      declare("tolerance", Double.class, 1e-4)
          .help("X", "The accuracy of the fit. Default: 1e-4.")
          .checked((subject, x) -> Require.that(x > 0 && x < 1, subject, "between 0 and 1", x))
          .lasting(Double::valueOf);
  public static final ModelOption<Integer> MAX_ITERATIONS =
      count("max-iterations", 200).help("N", "Default: 200.").lasting(Integer::valueOf);
  public static final ModelOption<Long> SEED =
      declare("seed", Long.class, 0L).help("N", "Default: 0.").lasting(Long::valueOf);
  public static final ModelOption<Integer> BASIS =
      count("basis", null)
          .help(
              "N", "The most rows that sparse and online keep. Default: by the table's size; 300.")
          .onlyFor(", which keeps every row", Method.SPARSE, Method.ONLINE);
  public static final ModelOption<Integer> FIRST_ROWS =
      count("first-rows", 1000)
          .help("N", "The rows that settle online's encoding and tuning. Default: 1000.")
          .onlyFor("", Method.ONLINE);
  public static final ModelOption<Boolean> IN_ORDER =
      declare("in-order", Boolean.class, false)
          .help("", "Have online learn sorted rows as they come. Default: it shuffles them.")
          .onlyFor("", Method.ONLINE)
          .lasting(Boolean::valueOf);
  public static final ModelOption<Integer> SAMPLES =
      declare("samples", Integer.class, null)
          .help("N", "The particles of exact. Default: up to 150000.")
          .checked((subject, n) -> Require.atLeast(subject, Sampling.LEAST_PARTICLES, n))
          .onlyFor(", which draws none", Method.EXACT)
          .lasting(Integer::valueOf);

  public static final ModelOption<String> LINK =
      declare("link", String.class, null)
          .help(
              "NAME",
              "The likelihood. For classes: probit (default), logit, or a plug-in's name. For a number: interval (default), gaussian, student or poisson.")
          .sets(Options::link);
  public static final ModelOption<String[]> PARAMETER =
      declare("parameter", String[].class, null)
          .help("NAME=X", "Hold a kernel's or link's own parameter, or with NAME=auto tune it.")
          .sets(Options::parameters);
  public static final ModelOption<Integer> THREADS =
      count("threads", Runtime.getRuntime().availableProcessors()).help("N", "Default: all cores.");
  public static final ModelOption<Backend> BACKEND =
      declare("backend", Backend.class, Backend.AUTO)
          .help("NAME", "auto (default), openblas or ejml.");

  private Options() {}

  public static List<ModelOption<?>> all() {
    return List.copyOf(ALL);
  }

  /** The lasting options that were given, as a model file keeps them. */
  public static Json lasting(Settings settings) {
    Json.Fields json = Json.object();
    for (ModelOption<?> option : ALL) {
      settings
          .given(option)
          .filter(value -> option.isLasting())
          .ifPresent(value -> json.put(option.name(), value.toString()));
    }
    return json;
  }

  /** Just these {@link #lasting} options. */
  public static Settings restored(Json lasting) {
    Settings result = Settings.NONE;
    for (ModelOption<?> option : ALL) {
      Optional<Json> saved = lasting.find(option.name());
      result = saved.isPresent() ? option.restore(result, saved.get().text()) : result;
    }
    return result;
  }

  private static <T> ModelOption<T> declare(String name, Class<T> type, @Nullable T usual) {
    ModelOption<T> option = new ModelOption<>(name, type, usual);
    ALL.add(option);
    return option;
  }

  private static ModelOption<Integer> count(String name, @Nullable Integer usual) {
    return declare(name, Integer.class, usual)
        .checked((subject, n) -> Require.atLeast(subject, 1, n));
  }

  private static <T> ModelOption<T> ofSchema(
      String name, Class<T> type, BiFunction<Schema, T, Schema> change) {
    return declare(name, type, null)
        .sets((s, value) -> s.changing(Keys.SCHEMA, schema -> change.apply(schema, value)));
  }

  private static ModelOption<String> tunedUnlessGiven(String name) {
    return declare(name, String.class, null)
        .sets((s, text) -> isAuto(text) ? s : given(s, name, name, text));
  }

  private static ModelOption<String> byTermOrColumn(String name) {
    return declare(name, String.class, null)
        .sets(
            (s, text) ->
                text.contains(",") || text.contains("=")
                    ? pinned(s, name, text.split(",", -1))
                    : isAuto(text) ? s : given(s, name, name, text));
  }

  /** An item is a column and its value, or else the value of the term at its position. */
  private static Settings pinned(Settings settings, String option, String[] items) {
    Settings result = items[0].contains("=") ? settings.with(ARD, true) : settings;
    Set<String> named = new HashSet<>();
    for (int i = 0; i < items.length; i++) {
      int sign = items[i].lastIndexOf('=');
      String text = items[i].substring(sign + 1).strip();
      if (sign >= 0 != items[0].contains("=") || (sign >= 0 && option.equals("variance"))) {
        throw new InputException(
            Code.BAD_VALUE,
            "{%s} takes a number, or one for each term such as 1,0.1; {length-scale} also one for each column, such as glu=3,bmi=5. Not '%s'.",
            option,
            String.join(",", items));
      }
      if (sign >= 0 && !named.add(items[i].substring(0, sign).strip())) {
        throw new InputException(
            Code.BAD_VALUE, "{%s} names '%s' twice.", option, items[i].substring(0, sign).strip());
      }
      if (!isAuto(text)) {
        result =
            Keys.pinning(
                result,
                new Pin(
                    option.replace('-', '_'),
                    sign < 0 ? OptionalInt.of(i) : OptionalInt.empty(),
                    sign < 0 ? Optional.empty() : Optional.of(items[i].substring(0, sign).strip()),
                    number("{" + option + "}", text)));
      }
    }
    return result;
  }

  private static ModelOption<String> heldUnlessAuto(String name) {
    return declare(name, String.class, null).sets((s, text) -> given(s, name, name, text));
  }

  private static Settings link(Settings settings, String name) {
    return Link.named(name)
        .map(link -> settings.without(Keys.LIKELIHOOD).with(Keys.LINK, link))
        .orElseGet(
            () -> settings.without(Keys.LINK).with(Keys.LIKELIHOOD, new Signs(signsLink(name))));
  }

  /** The refusal of an unknown name lists the links of a number too. */
  private static Likelihood signsLink(String name) {
    try {
      return Signs.linkNamed(name);
    } catch (InputException refusal) {
      if (refusal.notice().code() != Code.UNKNOWN_NAME) {
        throw refusal;
      }
      String links = String.join(", ", Stream.of(Link.values()).map(Link::toString).toList());
      Notice known = refusal.notice();
      throw new InputException(known.within("%s A number has %s.", known, links), refusal);
    }
  }

  private static Settings parameters(Settings settings, String[] pairs) {
    Settings result = settings;
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw new InputException(
            Code.BAD_VALUE,
            "{parameter} needs a name and a value, such as alpha=2, not '%s'.",
            pair);
      }
      result = given(result, "parameter", parts[0].strip(), parts[1]);
    }
    return result;
  }

  private static Settings given(Settings settings, String option, String parameter, String text) {
    String name = parameter.replace('-', '_');
    return isAuto(text)
        ? Keys.tuning(settings, name)
        : Keys.holding(settings, name, number("{" + option + "}", text));
  }

  /** A plain decimal, for the option that a notice's template names so. */
  public static double number(String subject, String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new InputException(
          Notice.of(Code.BAD_VALUE, subject + " needs a number such as 0.25, not '%s'.", text), e);
    }
  }

  private static Method method(String name) {
    return Stream.of(Method.values())
        .filter(known -> known.toString().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Code.UNKNOWN_NAME,
                    "{method} must be auto, %s, not '%s'.",
                    methodNames(),
                    name));
  }

  private static String methodNames() {
    List<String> names = Stream.of(Method.values()).map(Method::toString).toList();
    return String.join(", ", names.subList(0, names.size() - 1))
        + " or "
        + names.get(names.size() - 1);
  }

  private static boolean isAuto(String text) {
    return text.equalsIgnoreCase("auto");
  }
}
