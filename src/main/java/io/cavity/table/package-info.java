/**
 * Reading tables, and the fitted encoding that turns their columns into numbers.
 *
 * <p>{@link io.cavity.table.Tables} reads a {@link io.cavity.table.Table}, which keeps every cell
 * as it was written. {@link io.cavity.table.Encoding} decides, once and from the training rows,
 * what each column means; its {@link io.cavity.table.Encoder} applies that to any later table.
 *
 * <p>The packages below are internal: {@code read} parses files, {@code cell} holds and interprets
 * cells, and {@code encoding} has the rules for labels and each kind of input.
 */
@NullMarked
package io.cavity.table;

import org.jspecify.annotations.NullMarked;
