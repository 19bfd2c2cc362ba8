/** Measuring models: metrics, cross-validation, comparisons and baselines. */
@NullMarked
package io.cavity.evaluation;

import org.jspecify.annotations.NullMarked;
