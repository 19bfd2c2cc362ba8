/** Internal: kernel matrices and their derivatives, made a panel of columns at a time. */
@NullMarked
package io.cavity.kernel.matrix;

import org.jspecify.annotations.NullMarked;
