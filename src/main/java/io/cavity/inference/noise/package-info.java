/** A second field, which says how noisy the first one is at each row. */
@NullMarked
package io.cavity.inference.noise;

import org.jspecify.annotations.NullMarked;
