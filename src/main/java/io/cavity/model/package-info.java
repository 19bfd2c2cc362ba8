/**
 * What users call: a {@link io.cavity.model.Trainer} makes a {@link io.cavity.model.Classifier}.
 */
@NullMarked
package io.cavity.model;

import org.jspecify.annotations.NullMarked;
