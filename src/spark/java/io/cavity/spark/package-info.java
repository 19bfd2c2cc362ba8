/** A Spark ML estimator and model, and an entry point for spark-submit. */
@NullMarked
package io.cavity.spark;

import org.jspecify.annotations.NullMarked;
