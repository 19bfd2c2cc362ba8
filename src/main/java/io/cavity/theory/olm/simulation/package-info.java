/** The stretched-exponential random energy model, simulated. */
@NullMarked
package io.cavity.theory.olm.simulation;

import org.jspecify.annotations.NullMarked;
