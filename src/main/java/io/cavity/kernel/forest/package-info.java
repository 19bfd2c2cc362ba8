/** Internal: the infinite forest, and the default model that adds a smooth term to it. */
@NullMarked
package io.cavity.kernel.forest;

import org.jspecify.annotations.NullMarked;
