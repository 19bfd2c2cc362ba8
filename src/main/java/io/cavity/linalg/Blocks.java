package io.cavity.linalg;

/** A lower triangle cut in two: the triangles on the diagonal, and the rectangle between them. */
public record Blocks(Matrix first, Matrix below, Matrix second) {
  public static Blocks at(int cut, Matrix triangle) {
    int n = triangle.rows();
    return new Blocks(
        triangle.square(0, cut), triangle.rows(cut, n).columns(0, cut), triangle.square(cut, n));
  }

  static Blocks halves(Matrix triangle) {
    return at(triangle.rows() / 32 * 16, triangle);
  }
}
