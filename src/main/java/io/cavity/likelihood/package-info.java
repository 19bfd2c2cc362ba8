/** How an outcome depends on the field at its row. */
@NullMarked
package io.cavity.likelihood;

import org.jspecify.annotations.NullMarked;
