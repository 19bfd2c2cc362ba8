/** What is shown of each kind of result, as the command line prints it. */
@NullMarked
package io.cavity.pages;

import org.jspecify.annotations.NullMarked;
