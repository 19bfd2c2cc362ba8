/** Covariance functions, their derivatives, and the registry that finds plug-ins by name. */
@NullMarked
package io.cavity.kernel;

import org.jspecify.annotations.NullMarked;
