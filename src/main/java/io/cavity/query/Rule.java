package io.cavity.query;

import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.inference.Posterior;
import io.cavity.model.Trainer;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.targets.Answers;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How a row's worth is scored. Higher is better. */
public enum Rule {
  /**
   * The runner-up's probability over the best class's, which is 1 on a boundary. For two classes it
   * picks the smallest |mean|/√(variance + v), which is the thesis's rule. For a number, the
   * field's variance.
   */
  UNCERTAINTY,
  /** The mutual information of label and field in bits, summed over the fields. */
  INFORMATION,
  /**
   * The chance that two draws from the posterior name different classes; for a number, the mean
   * square of their difference.
   */
  COMMITTEE,
  /**
   * The expected improvement of the field on its highest mean at a labelled row. For classes, the
   * chance of the positive class.
   */
  HIGHEST,
  /** The same downwards. For classes, the chance of any other class. */
  LOWEST;

  private static final double LEAST_WIDTH = 1e-100;

  private boolean seeks() {
    return this == HIGHEST || this == LOWEST;
  }

  /** The trainer for a pool that this rule is to query, where a few numbers may be no classes. */
  public Trainer suited(Trainer trainer) {
    return seeks() ? trainer.schema(trainer.settings().get(Keys.SCHEMA).seeking(true)) : trainer;
  }

  /** They rise with the {@link #score}, and tell rows apart where that would round to 0 or 1. */
  double[] merits(Model model, Answers answers, long seed, List<Notice> notices) {
    return switch (this) {
      case UNCERTAINTY -> Vectors.of(answers.size(), answers::uncertainty);
      case INFORMATION -> Vectors.of(answers.size(), answers::information);
      case COMMITTEE -> answers.disagreements(seed);
      case HIGHEST, LOWEST ->
          model
              .target()
              .sought(answers, this == HIGHEST, notices)
              .orElseGet(() -> logImprovements(model.posterior(), answers.fields().get(0)));
    };
  }

  double score(double merit) {
    return seeks() ? Math.exp(merit) : merit;
  }

  /** The logarithm of σ (z Φ(z) + φ(z)). Before any label, the best is the prior's mean. */
  private double[] logImprovements(Posterior posterior, Fields fields) {
    double sign = this == HIGHEST ? 1 : -1;
    double best =
        Arrays.stream(posterior.predict(posterior.rows()).get(0).means())
            .map(mean -> sign * mean)
            .max()
            .orElse(0);
    return Vectors.of(
        fields.count(),
        row -> {
          double width = Math.max(Math.sqrt(fields.variances()[row]), LEAST_WIDTH);
          double z = (sign * fields.means()[row] - best) / width;
          return Math.log(width) + Normal.logCdf(z) + Math.log(Normal.positivePart(z).mean());
        });
  }

  /** The name in options. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
