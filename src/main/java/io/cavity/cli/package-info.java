/** The command line. Wiring only, of which spark-submit shares {@link Program}. */
@NullMarked
package io.cavity.cli;

import org.jspecify.annotations.NullMarked;
