/** TAP, naive, ensemble and Laplace, which solve one equation for each training row. */
@NullMarked
package io.cavity.inference.dense;

import org.jspecify.annotations.NullMarked;
