/** What pages show of a model of a number. */
@NullMarked
package io.cavity.pages.number;

import org.jspecify.annotations.NullMarked;
