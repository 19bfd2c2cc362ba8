package io.cavity.pages;

import java.util.List;
import java.util.regex.Pattern;

/** The columns that a table of predictions has, for any kind of target. */
final class OwnColumns {
  /** As they stand together in every table of predictions that has all its columns. */
  private static final Pattern TOGETHER =
      Pattern.compile(
          "(?m)^predicted\n(p_.*\n(p_.*|field_mean)|median\ndeviation\nfield_mean|(low\nhigh\n)?survival_\\d.*)$");

  /** Columns that only Cavity's tables have, and those that go with them. */
  private static final Pattern TELLING =
      Pattern.compile("predicted|field_(mean|variance)|q_0\\.\\d+|p_above_.*");

  private static final Pattern OWN =
      Pattern.compile(
          TELLING
              + "|row|(p|low|high)_.*|low|high|median|deviation|survival_.*|sampling_error|novelty|score");

  private OwnColumns() {}

  /** Whether a header has all of them, or some and no others. */
  static boolean areIn(List<String> header) {
    return TOGETHER.matcher(String.join("\n", header)).find()
        || (header.stream().allMatch(OWN.asMatchPredicate())
            && header.stream().anyMatch(TELLING.asMatchPredicate()));
  }
}
