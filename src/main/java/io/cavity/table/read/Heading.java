package io.cavity.table.read;

/**
 * A column as its file declares it.
 *
 * @param name empty if it has none
 * @param isText whether the file says that the cells are words, whatever they look like
 */
record Heading(String name, boolean isText) {}
