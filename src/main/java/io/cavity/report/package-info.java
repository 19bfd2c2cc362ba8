/**
 * Text, CSV, JSON, charts and HTML from plain tables and series. Internal, but for {@link
 * io.cavity.report.Page}. It knows nothing of models.
 */
@NullMarked
package io.cavity.report;

import org.jspecify.annotations.NullMarked;
