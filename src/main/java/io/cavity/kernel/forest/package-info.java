/** How the infinite forest and the default model's smooth term see a row. */
@NullMarked
package io.cavity.kernel.forest;

import org.jspecify.annotations.NullMarked;
