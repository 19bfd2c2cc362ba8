/**
 * What every method shares: the {@link io.cavity.inference.Inference} that it implements, and the
 * {@link io.cavity.inference.Posterior} that it gives. Internal with its sub-packages, but for
 * {@link io.cavity.inference.Method}.
 */
@NullMarked
package io.cavity.inference;

import org.jspecify.annotations.NullMarked;
