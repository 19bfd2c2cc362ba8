/** What the theories and their simulations share: no equations, only bookkeeping. */
@NullMarked
package io.cavity.theory;

import org.jspecify.annotations.NullMarked;
