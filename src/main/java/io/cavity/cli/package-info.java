/** Internal: the command line. Wiring only, and nothing imports it. */
@NullMarked
package io.cavity.cli;

import org.jspecify.annotations.NullMarked;
