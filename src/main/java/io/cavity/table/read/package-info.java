/** From the bytes of a file to columns of cells. Start at {@link io.cavity.table.read.Formats}. */
@NullMarked
package io.cavity.table.read;

import org.jspecify.annotations.NullMarked;
