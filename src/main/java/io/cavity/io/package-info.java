/** JSON, and files that are written whole or not at all. */
@NullMarked
package io.cavity.io;

import org.jspecify.annotations.NullMarked;
