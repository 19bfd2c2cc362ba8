/** Normal tails, fixed-point iteration and minimisation. */
@NullMarked
package io.cavity.numerics;

import org.jspecify.annotations.NullMarked;
