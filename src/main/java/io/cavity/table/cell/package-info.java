/** Cells as they were written, and what their text means as a number, a date or a name. */
@NullMarked
package io.cavity.table.cell;

import org.jspecify.annotations.NullMarked;
