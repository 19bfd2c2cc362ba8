/**
 * What a kind of label must give a fit: a {@link io.cavity.targets.Target} on the way in, and a
 * {@link io.cavity.targets.Head} on the way out.
 */
@NullMarked
package io.cavity.targets;

import org.jspecify.annotations.NullMarked;
