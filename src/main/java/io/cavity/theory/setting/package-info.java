/** The models that the replica theory and its simulations both describe. */
@NullMarked
package io.cavity.theory.setting;

import org.jspecify.annotations.NullMarked;
