/** The published experiments, computed afresh. */
@NullMarked
package io.cavity.published;

import org.jspecify.annotations.NullMarked;
