/** Marsili's optimal learning machines: the equations, and the statistics of a sample. */
@NullMarked
package io.cavity.theory.olm;

import org.jspecify.annotations.NullMarked;
