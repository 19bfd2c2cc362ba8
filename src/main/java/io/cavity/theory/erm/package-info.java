/** Finite models, really trained, to set beside the replica theory. */
@NullMarked
package io.cavity.theory.erm;

import org.jspecify.annotations.NullMarked;
