package io.cavity.pages.classes;

import io.cavity.evaluation.Scored;
import io.cavity.inference.Fields;
import io.cavity.model.Classifier;
import io.cavity.model.RowSites;
import io.cavity.targets.Answers.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The columns that a table of predictions has where the target is classes. */
public final class ClassColumns {
  /** As they stand together in every table of predictions that has all its columns. */
  private static final Pattern TOGETHER =
      Pattern.compile("(?m)^predicted\np_.*\n(p_.*|field_mean)$");

  /** Columns that only Cavity's tables have, and those that go with them. */
  private static final Pattern TELLING = Pattern.compile("predicted|field_(mean|variance)");

  private static final Pattern OWN =
      Pattern.compile(TELLING + "|row|(p|low|high)_.*|sampling_error|novelty|score");

  private ClassColumns() {}

  /** Whether a header has all of them, or some and no others. */
  public static boolean areIn(List<String> header) {
    return TOGETHER.matcher(String.join("\n", header)).find()
        || (header.stream().allMatch(OWN.asMatchPredicate())
            && header.stream().anyMatch(TELLING.asMatchPredicate()));
  }

  static List<Column> of(Scored scored) {
    List<String> classes = scored.classes();
    List<Scored.Row> rows = scored.rows();
    List<Column> all = new ArrayList<>();
    all.add(Column.ofTexts("label", i -> classes.get(rows.get(i).truth())));
    all.add(Column.ofTexts("predicted", i -> classes.get(rows.get(i).predicted())));
    IntStream.range(0, classes.size())
        .forEach(
            k -> all.add(Column.ofNumbers("p_" + classes.get(k), i -> rows.get(i).probability(k))));
    if (rows.stream().anyMatch(row -> row.weight() != 1)) {
      all.add(Column.ofNumbers("row_weight", i -> rows.get(i).weight()));
    }
    return all;
  }

  /** Each training row's cavity and site, in the field of each class. */
  static List<Column> sites(Classifier model) {
    List<Fields> fields = model.selfAssessment().predictions().fields();
    List<RowSites> sites = model.sites();
    List<Column> all = new ArrayList<>();
    for (int k = 0; k < fields.size(); k++) {
      String suffix = fields.size() == 1 ? "" : "_" + model.classes().get(k);
      Fields cavities = fields.get(k);
      RowSites own = sites.get(k);
      all.add(Column.ofNumbers("cavity_mean" + suffix, i -> cavities.means()[i]));
      all.add(Column.ofNumbers("cavity_variance" + suffix, i -> cavities.variances()[i]));
      all.add(Column.ofNumbers("site_precision" + suffix, i -> own.precisions()[i]));
      all.add(Column.ofNumbers("weight" + suffix, i -> own.forces()[i]));
    }
    return all;
  }
}
