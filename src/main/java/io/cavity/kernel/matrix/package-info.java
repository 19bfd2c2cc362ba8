/** What a covariance function needs to fill its matrix a panel of columns at a time. */
@NullMarked
package io.cavity.kernel.matrix;

import org.jspecify.annotations.NullMarked;
