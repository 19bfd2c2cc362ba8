/** Censored times as a target: their answers and scores. */
@NullMarked
package io.cavity.model.time;

import org.jspecify.annotations.NullMarked;
