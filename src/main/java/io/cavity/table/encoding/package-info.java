/** Which columns are the label and the inputs, and how each kind of column becomes numbers. */
@NullMarked
package io.cavity.table.encoding;

import org.jspecify.annotations.NullMarked;
