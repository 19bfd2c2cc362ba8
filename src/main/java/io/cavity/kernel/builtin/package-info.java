/** Internal: the kernels that come with Cavity. {@link io.cavity.kernel.Kernels} lists them. */
@NullMarked
package io.cavity.kernel.builtin;

import org.jspecify.annotations.NullMarked;
