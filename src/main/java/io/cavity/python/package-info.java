/** The process that does the Python package's work. Start at {@code Bridge}. */
@NullMarked
package io.cavity.python;

import org.jspecify.annotations.NullMarked;
