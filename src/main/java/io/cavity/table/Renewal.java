package io.cavity.table;

/** An encoding that was learnt again from encoded rows, and those rows as it encodes them. */
@SuppressWarnings("ArrayRecordComponent")
public record Renewal(Encoding encoding, double[][] rows) {}
