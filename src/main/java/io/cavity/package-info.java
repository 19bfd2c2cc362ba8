/** What every part shares: notices, the two kinds of failure, range checks and progress. */
@NullMarked
package io.cavity;

import org.jspecify.annotations.NullMarked;
