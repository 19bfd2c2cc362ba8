/** Text, CSV, JSON, charts and HTML from plain tables and series. It knows nothing of models. */
@NullMarked
package io.cavity.report;

import org.jspecify.annotations.NullMarked;
