/**
 * What users call: a {@link io.cavity.model.Trainer} makes a {@link io.cavity.model.Classifier}.
 * {@code Pipeline} is the way from one to the other.
 */
@NullMarked
package io.cavity.model;

import org.jspecify.annotations.NullMarked;
