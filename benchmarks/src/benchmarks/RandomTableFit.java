package benchmarks;

import benchmarks.RandomFit.Approach;
import benchmarks.RandomTable.Label;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.encoding.LabelKind;
import io.cavity.tuning.Criterion;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A {@link RandomTable} with settings that are mostly the defaults. Any 16 seeds in a row have
 * every label, and each 16 have another approach.
 */
record RandomTableFit(
    int seed, RandomTable data, Approach approach, String kernel, String link, Criterion tune)
    implements Job {
  private static final List<Approach> APPROACHES =
      List.of(
          Approach.TAP,
          Approach.SPARSE_SMALL_BASIS,
          Approach.ONLINE_SMALL_BASIS,
          Approach.NAIVE,
          Approach.TAP,
          Approach.LAPLACE,
          Approach.ENSEMBLE,
          Approach.TAP,
          Approach.SPARSE_FULL_BASIS,
          Approach.ONLINE_FULL_BASIS,
          Approach.EXACT);
  private static final List<Approach> LONG_APPROACHES = APPROACHES.subList(0, 6);
  private static final List<String> KERNELS =
      List.of(
          "rbf", "perceptron", "committee", "matern32", "polynomial", "forest", "rbf+perceptron");

  static RandomTableFit of(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Label[] labels = Label.values();
    Label label = labels[seed % labels.length];
    boolean isLong = seed >= FIRST_LONG;
    List<Approach> approaches = isLong ? LONG_APPROACHES : APPROACHES;
    List<String> links =
        label == Label.COUNTS
            ? List.of("", "poisson")
            : label.kind == LabelKind.NUMBER
                ? List.of("", "", "", "", "gaussian", "student")
                : List.of("");
    return new RandomTableFit(
        seed,
        RandomTable.of(label, isLong, random),
        approaches.get(seed / labels.length % approaches.size()),
        random.nextInt(3) > 0 ? "auto" : RandomFit.pick(random, KERNELS),
        RandomFit.pick(random, links),
        random.nextInt(6) > 0 ? Criterion.EVIDENCE : Criterion.NONE);
  }

  @Override
  public String regime() {
    return data.label().kind.name().toLowerCase(Locale.ROOT) + ", in a table";
  }

  @Override
  public Trainer trainer() {
    Trainer trainer = Trainer.defaults().threads(1).schema(data.schema()).kernel(kernel).tune(tune);
    return approach.of(link.isEmpty() ? trainer : trainer.link(link), table().rowCount());
  }

  @Override
  public Table table() {
    return data.table();
  }

  @Override
  public String toString() {
    return "seed %s: %s, %s %s, tune %s, %s %s, %s rows"
        .formatted(
            seed, approach, kernel, link, tune, data.label(), data.extras(), table().rowCount());
  }
}
