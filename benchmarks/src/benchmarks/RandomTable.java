package benchmarks;

import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.table.encoding.LabelKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table with an awkward label, and perhaps text, gaps, weights and groups. */
record RandomTable(Label label, Set<Extra> extras, Table table, Schema schema) {
  private static final List<String> WORDS =
      List.of("pump", "leak", "valve", "ok", "noise", "belt", "Öl", "漏れ", "=1+1", "<b>", "4711");

  enum Label {
    SMOOTH(LabelKind.NUMBER),
    NOISELESS(LabelKind.NUMBER),
    PURE_NOISE(LabelKind.NUMBER),
    SKEWED(LabelKind.NUMBER),
    MOSTLY_ZERO(LabelKind.NUMBER),
    ROUNDED(LabelKind.NUMBER),
    WILD_VALUES(LabelKind.NUMBER),
    EXTREME_UNITS(LabelKind.NUMBER),
    COUNTS(LabelKind.NUMBER),
    GRADES(LabelKind.GRADES),
    RARE_GRADES(LabelKind.GRADES),
    TIMES(LabelKind.TIME),
    FEW_EVENTS(LabelKind.TIME),
    TIED_TIMES(LabelKind.TIME),
    TWO_CLASSES(LabelKind.CLASSES),
    MANY_CLASSES(LabelKind.CLASSES);

    final LabelKind kind;

    Label(LabelKind kind) {
      this.kind = kind;
    }
  }

  enum Extra {
    TEXT,
    CATEGORIES,
    GAPS,
    WEIGHTS,
    COUNTS,
    GROUPS
  }

  static RandomTable of(Label label, boolean isLong, SplittableRandom random) {
    int count =
        isLong
            ? random.nextInt(400, 1400)
            : random.nextInt(6) == 0 ? random.nextInt(3, 9) : random.nextInt(12, 70);
    Set<Extra> extras =
        EnumSet.allOf(Extra.class).stream()
            .filter(extra -> random.nextInt(4) == 0)
            .collect(Collectors.toCollection(() -> EnumSet.noneOf(Extra.class)));
    if (extras.contains(Extra.WEIGHTS)) {
      extras.remove(Extra.COUNTS);
    }
    Columns columns = new Columns(count, random);
    double[] field = Vectors.of(count, i -> random.nextGaussian());
    columns.inputs(field, extras);
    columns.roles(extras);
    columns.label(label, field);
    return new RandomTable(label, extras, columns.table.build(), columns.schema);
  }

  /** A table as it is built, with the schema that names its roles. */
  private static final class Columns {
    private final int count;
    private final SplittableRandom random;
    private final TableBuilder table;
    private Schema schema = Schema.defaults().label("y");

    Columns(int count, SplittableRandom random) {
      this.count = count;
      this.random = random;
      table = new TableBuilder("table", count);
    }

    void inputs(double[] field, Set<Extra> extras) {
      double gaps = extras.contains(Extra.GAPS) ? 0.3 : 0;
      numbers("x", i -> i > 1 && random.nextDouble() < gaps ? Double.NaN : field[i]);
      for (int c = RandomFit.pick(random, List.of(0, 1, 4, 30)); c > 0; c--) {
        numbers("z" + c, i -> random.nextDouble() < gaps ? Double.NaN : random.nextGaussian());
      }
      if (extras.contains(Extra.CATEGORIES)) {
        int kinds = RandomFit.pick(random, List.of(2, 5, 20));
        texts("kind", i -> "k" + Math.floorMod(Math.round(kinds * field[i] / 4), kinds));
      }
      if (extras.contains(Extra.TEXT)) {
        int longest = RandomFit.pick(random, List.of(1, 4, 40));
        texts("note", i -> random.nextInt(8) == 0 ? "" : note(field[i], longest));
        schema = random.nextBoolean() ? schema.text(List.of("note")) : schema;
      }
    }

    private String note(double field, int longest) {
      return random
          .ints(random.nextInt(longest + 1), 0, WORDS.size())
          .mapToObj(WORDS::get)
          .collect(Collectors.joining(" ", field > 0 ? "bad " : "fine ", ""));
    }

    void roles(Set<Extra> extras) {
      if (extras.contains(Extra.WEIGHTS)) {
        double spread = RandomFit.pick(random, List.of(0.3, 1.0, 4.0));
        numbers("w", i -> i % 9 == 8 ? 0 : 1000 * Math.exp(spread * random.nextGaussian()));
        schema = schema.weight("w");
      }
      if (extras.contains(Extra.COUNTS)) {
        int most = RandomFit.pick(random, List.of(3, 100, 100_000));
        numbers("w", i -> Math.floor(Math.pow(most, random.nextDouble())));
        schema = schema.counts("w");
      }
      if (extras.contains(Extra.GROUPS)) {
        int size = RandomFit.pick(random, List.of(1, 2, 5, (count + 1) / 2, count - 1));
        texts("g", i -> "g" + i / size);
        schema = schema.group("g");
      }
    }

    void label(Label label, double[] field) {
      if (label.kind == LabelKind.TIME) {
        double seen = label == Label.FEW_EVENTS ? 0.1 : RandomFit.pick(random, List.of(0.5, 1.0));
        numbers("event", i -> i == 0 || random.nextDouble() < seen ? 1 : 0);
        schema = schema.event("event");
      }
      double unit = RandomFit.pick(random, List.of(1e-100, 1e-9, 1e9, 1e100));
      double origin = RandomFit.pick(random, List.of(0.0, 1e6, -1e9));
      boolean isExtreme = origin == 0; // a third of the counts and times
      numbers(
          "y",
          i -> {
            double noisy = field[i] + random.nextGaussian() / 2;
            return switch (label) {
              case SMOOTH -> noisy;
              case NOISELESS -> Math.sin(field[i]);
              case PURE_NOISE -> random.nextGaussian();
              case SKEWED -> Math.exp(4 * noisy);
              case MOSTLY_ZERO -> Math.max(0, noisy - 1);
              case ROUNDED -> 50 * Math.rint(noisy);
              case WILD_VALUES -> random.nextInt(15) == 0 ? 1e7 * random.nextGaussian() : noisy;
              case EXTREME_UNITS -> unit * (origin + noisy);
              case COUNTS -> Math.floor(Math.exp((isExtreme ? 5 : 1) * noisy));
              case GRADES, MANY_CLASSES -> Vectors.clamp(Math.rint(1.5 * noisy), -2, 3);
              case RARE_GRADES -> Math.rint(0.4 * noisy * Math.abs(noisy));
              case TIMES -> (isExtreme ? unit : 365) * Math.exp(2 * noisy);
              case FEW_EVENTS -> 365 * Math.exp(noisy);
              case TIED_TIMES -> Math.min(5, Math.floor(2 * Math.exp(noisy)));
              case TWO_CLASSES -> noisy > 0.5 ? 1 : 0;
            };
          });
      schema = schema.target(label.kind);
    }

    private void numbers(String name, IntToDoubleFunction cell) {
      table.numbers(name, Vectors.of(count, cell));
    }

    private void texts(String name, IntFunction<String> cell) {
      table.cells(name, IntStream.range(0, count).mapToObj(cell).toList());
    }
  }
}
