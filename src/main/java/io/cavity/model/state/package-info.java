/** Internal: what a fitted model consists of, beside its posterior. */
@NullMarked
package io.cavity.model.state;

import org.jspecify.annotations.NullMarked;
