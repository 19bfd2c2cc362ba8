package io.cavity.theory.setting;

/** One value of the latent c, with its label and its probability. */
public record Cluster(double[] latent, double label, double probability) {}
