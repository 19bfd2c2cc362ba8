/** All that is shown only where the target is classes. */
@NullMarked
package io.cavity.pages.classes;

import org.jspecify.annotations.NullMarked;
