package io.cavity.model;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.tuning.Criterion;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where a model came from. It has no date, so that the same fit always gives the same file.
 *
 * @param source the training table's name. A model file keeps it without its folders.
 * @param version Cavity's version
 * @param tuningFits how many times the equations were solved while tuning
 * @param notices everything that reading, encoding and tuning had to report, in the fit or the
 *     latest update
 */
public record Origin(
    String source,
    String version,
    Method method,
    Criterion criterion,
    int tuningFits,
    double tolerance,
    int maxIterations,
    long seed,
    Backend backend,
    List<Notice> notices)
    implements Noticed {
  public Origin {
    notices = List.copyOf(notices);
  }

  /** The source, once rows of another have been added. */
  String sourceAfter(String other) {
    String more = " and more";
    return source.equals(other) || source.endsWith(more) ? source : source + more;
  }

  /** With more warnings. */
  Origin noting(List<Notice> more) {
    return continued(method, source, Stream.concat(notices().stream(), more.stream()).toList());
  }

  /** After more rows, by this method and with these warnings in place of the old. */
  Origin continued(Method by, String from, List<Notice> news) {
    return with(currentVersion(), by, from, news);
  }

  /** As a model file keeps it. */
  Origin withoutFolders() {
    return with(
        version,
        method,
        Place.fileName(source),
        notices().stream().map(Notice::withoutFolders).toList());
  }

  private Origin with(String release, Method by, String from, List<Notice> news) {
    return new Origin(
        from,
        release,
        by,
        criterion,
        tuningFits,
        tolerance,
        maxIterations,
        seed,
        backend,
        List.copyOf(news));
  }

  /** The version of Cavity that is running. */
  public static String currentVersion() {
    return Objects.requireNonNullElse(
        Origin.class.getPackage().getImplementationVersion(), "development");
  }
}
