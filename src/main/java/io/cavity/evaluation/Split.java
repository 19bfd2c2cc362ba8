package io.cavity.evaluation;

import io.cavity.table.Table;

/** Rows to train on, and rows held out. */
public record Split(Table train, Table test) {}
