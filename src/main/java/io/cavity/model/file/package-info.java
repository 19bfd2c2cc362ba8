/** Internal: model files, as docs/model-files.md describes them. */
@NullMarked
package io.cavity.model.file;

import org.jspecify.annotations.NullMarked;
