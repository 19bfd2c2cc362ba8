/** Fits and updates a model of any target. Start at {@code Pipeline}. */
@NullMarked
package io.cavity.fit;

import org.jspecify.annotations.NullMarked;
