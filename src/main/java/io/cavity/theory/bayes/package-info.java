/**
 * Bayes learning curves of the perceptron and the committee machines, in the limit of many weights.
 */
@NullMarked
package io.cavity.theory.bayes;

import org.jspecify.annotations.NullMarked;
