/** The replica-symmetric theory of empirical risk minimisation. */
@NullMarked
package io.cavity.theory.replica;

import org.jspecify.annotations.NullMarked;
