/** Internal, but for {@link io.cavity.linalg.Backend}: matrices and the few dense operations. */
@NullMarked
package io.cavity.linalg;

import org.jspecify.annotations.NullMarked;
