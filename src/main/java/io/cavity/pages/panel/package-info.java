/** What pages ask of a kind of target. */
@NullMarked
package io.cavity.pages.panel;

import org.jspecify.annotations.NullMarked;
