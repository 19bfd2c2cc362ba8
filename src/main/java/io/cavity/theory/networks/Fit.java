package io.cavity.theory.networks;

/**
 * The result of learning from all examples at once.
 *
 * @param leaveOneOutError the estimated share of the given labels that a student would get wrong if
 *     it had not seen them; rough for naive training of a tree
 */
public record Fit(Student student, boolean converged, int iterations, double leaveOneOutError) {}
