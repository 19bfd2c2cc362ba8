/** Texts as bags of hashed tokens, and how alike two of them are. */
@NullMarked
package io.cavity.text;

import org.jspecify.annotations.NullMarked;
