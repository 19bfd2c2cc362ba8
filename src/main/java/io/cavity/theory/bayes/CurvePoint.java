package io.cavity.theory.bayes;

/**
 * One point of a learning curve. Errors are disagreements with the teacher's clean label.
 *
 * @param alpha α, examples for each weight; in a {@link Committee}, for each input
 * @param overlap q, between a unit's weights in two draws from the posterior
 * @param bayesError of the most probable label
 * @param gibbsError of one draw from the posterior
 * @param quadratureError the standard error of the Bayes error where averages are sampled, or 0
 */
public record CurvePoint(
    double alpha, double overlap, double bayesError, double gibbsError, double quadratureError) {}
