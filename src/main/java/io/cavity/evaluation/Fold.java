package io.cavity.evaluation;

/** Some rows of a table to train on, and some to test, by their positions. */
record Fold(int[] train, int[] test) {}
