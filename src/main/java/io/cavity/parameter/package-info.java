/**
 * How a kernel or a likelihood declares the numbers that tuning may choose, and takes their values.
 */
@NullMarked
package io.cavity.parameter;

import org.jspecify.annotations.NullMarked;
