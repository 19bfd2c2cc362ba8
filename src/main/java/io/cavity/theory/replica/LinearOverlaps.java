package io.cavity.theory.replica;

/**
 * The student, as a part along the teacher and a part across it. In this form neither a nearly
 * perfect nor a nearly empty student loses digits.
 *
 * @param m w·w* / d
 * @param across q − m²/ρ
 * @param distance ρ − 2m + q
 * @param chi χ, the susceptibility
 */
record LinearOverlaps(double m, double across, double distance, double chi) {

  double q(double rho) {
    return across + m * m / rho;
  }
}
