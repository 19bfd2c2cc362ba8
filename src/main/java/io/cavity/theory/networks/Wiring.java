package io.cavity.theory.networks;

/** Which inputs the hidden units of a committee machine see. */
public enum Wiring {
  /** Each unit has its own equal share, in order. */
  TREE,
  /** Every unit sees them all. */
  FULL
}
