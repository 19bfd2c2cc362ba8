/** Numbers as a target: their answers and scores. */
@NullMarked
package io.cavity.model.number;

import org.jspecify.annotations.NullMarked;
