package io.cavity.kernel;

/** Marks a kernel that is known to be positive semi-definite, so that no fit has to check it. */
interface BuiltIn {}
