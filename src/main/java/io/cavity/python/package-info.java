/** Internal: what the Python package needs of Java besides the public API. */
@NullMarked
package io.cavity.python;

import org.jspecify.annotations.NullMarked;
