/** Choosing which rows to label. */
@NullMarked
package io.cavity.query;

import org.jspecify.annotations.NullMarked;
