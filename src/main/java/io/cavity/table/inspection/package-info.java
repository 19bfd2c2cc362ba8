/** One look over a training table, for what would mislead a fit or flatter its figures. */
@NullMarked
package io.cavity.table.inspection;

import org.jspecify.annotations.NullMarked;
