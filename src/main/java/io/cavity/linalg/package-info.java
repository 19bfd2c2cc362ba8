/** Matrices, the few dense operations on them, and the threads that share the work. */
@NullMarked
package io.cavity.linalg;

import org.jspecify.annotations.NullMarked;
