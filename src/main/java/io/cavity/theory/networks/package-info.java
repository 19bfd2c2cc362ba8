/** Weight-space learners for the perceptron and the committee machines, and their simulation. */
@NullMarked
package io.cavity.theory.networks;

import org.jspecify.annotations.NullMarked;
