/** Noise that is added to a field, and the chance that their sum lies in an interval. */
@NullMarked
package io.cavity.likelihood.noise;

import org.jspecify.annotations.NullMarked;
