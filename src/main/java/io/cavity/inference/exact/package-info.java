/** The posterior with no approximation, by Monte Carlo that a mean-field solution guides. */
@NullMarked
package io.cavity.inference.exact;

import org.jspecify.annotations.NullMarked;
