package io.cavity.inference.sparse;

import java.io.Serializable;

/**
 * The weights N(μ, A⁻¹) of one field, in the form that a sweep needs. With A = R Rᵀ, a row whose
 * features are f has u = R⁻¹f, the mean u·Rᵀμ and the variance ‖u‖².
 *
 * @param field its position among all fields
 * @param inverseRoot the triangle R⁻¹
 * @param mean Rᵀμ
 */
record WhitenedWeights(int field, double[][] inverseRoot, double[] mean) implements Serializable {}
