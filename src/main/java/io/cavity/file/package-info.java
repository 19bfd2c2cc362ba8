/** Model files, as docs/reference/model-files.md describes them. */
@NullMarked
package io.cavity.file;

import org.jspecify.annotations.NullMarked;
