/** Fields known through a few basis rows, as the sparse and online methods leave them. */
@NullMarked
package io.cavity.inference.basis;

import org.jspecify.annotations.NullMarked;
