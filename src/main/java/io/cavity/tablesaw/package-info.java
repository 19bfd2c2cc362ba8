/** Tablesaw tables in and out. Only this package needs Tablesaw, which the user supplies. */
@NullMarked
package io.cavity.tablesaw;

import org.jspecify.annotations.NullMarked;
