/** Choosing hyperparameters. */
@NullMarked
package io.cavity.tuning;

import org.jspecify.annotations.NullMarked;
