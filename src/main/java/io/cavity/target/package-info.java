/**
 * What a kind of label must give a fit: a {@link io.cavity.target.Target} on the way in, and a
 * {@link io.cavity.target.Head} on the way out.
 */
@NullMarked
package io.cavity.target;

import org.jspecify.annotations.NullMarked;
