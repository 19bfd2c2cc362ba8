/** TAP through a basis, by sweeps over rows that may be anywhere. */
@NullMarked
package io.cavity.inference.sparse;

import org.jspecify.annotations.NullMarked;
