/**
 * Reading tables, and the fitted encoding that turns their columns into numbers.
 *
 * <p>{@link io.cavity.table.Tables} reads a {@link io.cavity.table.Table}, which keeps every cell
 * as it was written. {@link io.cavity.table.Encoding} decides, once and from the training rows,
 * what each column means; its {@link io.cavity.table.Encoder} applies that to any later table.
 *
 * <p>Below it, {@code read} parses files, {@code cell} holds and interprets cells, {@code encoding}
 * has the inputs, the roles and the label, and {@code inspection} finds what may mislead a fit.
 */
@NullMarked
package io.cavity.table;

import org.jspecify.annotations.NullMarked;
