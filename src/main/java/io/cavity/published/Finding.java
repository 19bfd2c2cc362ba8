package io.cavity.published;

import io.cavity.report.Grid;
import java.util.List;

/**
 * One table of an experiment.
 *
 * @param experiment its name on the command line
 * @param notes the settings, which of them were inferred, and what does and does not reproduce
 */
public record Finding(String experiment, String title, Grid grid, List<String> notes) {}
