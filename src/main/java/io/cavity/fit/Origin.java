package io.cavity.fit;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.inference.Method;
import io.cavity.io.Audience;
import io.cavity.linalg.Backend;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.tuning.Criterion;
import java.util.List;
import java.util.Objects;

/**
 * Where a model came from. It has no date, so that the same fit always gives the same file.
 *
 * @param source the training table's name. A model file keeps it without its folders.
 * @param audience those who may read the files that it came from
 * @param version Cavity's version
 * @param tuningFits how many times the equations were solved while tuning
 * @param addedRows how many rows updates have added since the values were last tuned
 * @param options the {@link Options#lasting} ones that were given
 * @param notices everything that reading, encoding and tuning had to report, in the fit or the
 *     latest update
 */
public record Origin(
    String source,
    Audience audience,
    String version,
    Method method,
    Criterion criterion,
    int tuningFits,
    int addedRows,
    Settings options,
    Backend backend,
    List<Notice> notices)
    implements Noticed {
  public double tolerance() {
    return options.get(Options.TOLERANCE);
  }

  public int maxIterations() {
    return options.get(Options.MAX_ITERATIONS);
  }

  public long seed() {
    return options.get(Options.SEED);
  }

  /** Once rows of another source have been added, by this method. */
  Origin continued(Method by, String other) {
    String more = " and more";
    return new Origin(
        source.equals(other) || source.endsWith(more) ? source : source + more,
        audience.and(Audience.ofSource(other)),
        currentVersion(),
        by,
        criterion,
        tuningFits,
        addedRows,
        options,
        backend,
        notices);
  }

  /** With these warnings in place of the old, and readable by no more than these. */
  Origin with(List<Notice> news, Audience readers) {
    return new Origin(
        source,
        audience.and(readers),
        version,
        method,
        criterion,
        tuningFits,
        addedRows,
        options,
        backend,
        List.copyOf(news));
  }

  Origin adding(int rows) {
    return new Origin(
        source,
        audience,
        version,
        method,
        criterion,
        tuningFits,
        addedRows + rows,
        options,
        backend,
        notices);
  }

  /** The version of Cavity that is running. */
  public static String currentVersion() {
    return Objects.requireNonNullElse(
        Origin.class.getPackage().getImplementationVersion(), "development");
  }
}
