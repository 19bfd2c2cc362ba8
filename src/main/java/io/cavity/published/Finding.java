package io.cavity.published;

import io.cavity.report.Grid;
import java.util.List;

/**
 * One table of an experiment.
 *
 * @param notes the settings, which of them were inferred, and what does and does not reproduce
 */
public record Finding(Experiment experiment, String title, Grid grid, List<String> notes) {}
