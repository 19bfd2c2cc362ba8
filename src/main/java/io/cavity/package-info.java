/** What every part shares: the two kinds of failure, and a way to watch long work. */
@NullMarked
package io.cavity;

import org.jspecify.annotations.NullMarked;
