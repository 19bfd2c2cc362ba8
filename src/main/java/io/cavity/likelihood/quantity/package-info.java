/** Likelihoods of numbers and times, which also say how a new outcome is distributed. */
@NullMarked
package io.cavity.likelihood.quantity;

import org.jspecify.annotations.NullMarked;
