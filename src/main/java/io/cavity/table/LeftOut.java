package io.cavity.table;

/** A column of the training table that is not an input, and a phrase that says why. */
public record LeftOut(String column, String reason) {}
