/**
 * What users call: a {@link io.cavity.model.Trainer} makes a {@link io.cavity.model.Classifier}.
 * They are a {@link io.cavity.fit.Model} with classes as its target, which {@code ClassTarget} and
 * {@code ClassHead} define.
 */
@NullMarked
package io.cavity.model;

import org.jspecify.annotations.NullMarked;
