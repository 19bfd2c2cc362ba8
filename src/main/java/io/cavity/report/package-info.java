/** Internal: text and CSV from plain tables. It knows nothing of models. */
@NullMarked
package io.cavity.report;

import org.jspecify.annotations.NullMarked;
