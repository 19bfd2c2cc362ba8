/** The options of a fit. Each is declared once, for Java, the command line, Python and Spark. */
@NullMarked
package io.cavity.option;

import org.jspecify.annotations.NullMarked;
