/** What pages show of a model of censored times. */
@NullMarked
package io.cavity.pages.time;

import org.jspecify.annotations.NullMarked;
