/** How later rows differ from those that a model learnt. It needs no labels. */
@NullMarked
package io.cavity.drift;

import org.jspecify.annotations.NullMarked;
