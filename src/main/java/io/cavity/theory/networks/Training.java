package io.cavity.theory.networks;

/** How a simulated student gets its examples and learns from them. */
public enum Training {
  /** All at once, by the TAP equations. */
  TAP,
  /** All at once, by naive mean field theory. */
  NAIVE,
  /** One random example at a time. */
  ONLINE,
  /** Online, from inputs orthogonal to every unit's mean weights. */
  QUERY,
  /** Online, from the least certain input of each fresh pool. */
  POOL;

  public boolean isBatch() {
    return this == TAP || this == NAIVE;
  }
}
