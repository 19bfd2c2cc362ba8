/**
 * Choosing hyperparameters. Internal, but for {@link io.cavity.tuning.Criterion}, {@link
 * io.cavity.tuning.Hyperparameter} and {@link io.cavity.tuning.Hyperparameters}.
 */
@NullMarked
package io.cavity.tuning;

import org.jspecify.annotations.NullMarked;
