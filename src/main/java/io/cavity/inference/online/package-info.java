/** One pass over the rows, in memory bounded by a basis. */
@NullMarked
package io.cavity.inference.online;

import org.jspecify.annotations.NullMarked;
