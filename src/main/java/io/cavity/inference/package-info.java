/**
 * The likelihood, the mean-field solvers and the posterior. Internal, but for {@link
 * io.cavity.inference.Method}.
 */
@NullMarked
package io.cavity.inference;

import org.jspecify.annotations.NullMarked;
