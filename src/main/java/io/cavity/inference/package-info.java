/**
 * What every method shares: the {@link io.cavity.inference.Inference} that it implements, and the
 * {@link io.cavity.inference.Posterior} that it gives.
 */
@NullMarked
package io.cavity.inference;

import org.jspecify.annotations.NullMarked;
