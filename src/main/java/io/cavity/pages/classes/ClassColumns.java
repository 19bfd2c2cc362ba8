package io.cavity.pages.classes;

import java.util.List;
import java.util.regex.Pattern;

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
}
