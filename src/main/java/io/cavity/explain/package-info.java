/**
 * Why a model answers as it does: what each column adds to one row's prediction, and what each does
 * over all rows.
 */
@NullMarked
package io.cavity.explain;

import org.jspecify.annotations.NullMarked;
