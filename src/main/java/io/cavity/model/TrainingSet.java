package io.cavity.model;

import io.cavity.Notice;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.sparse.RemoteRows;
import io.cavity.model.state.Examples;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoding;
import java.util.List;
import java.util.Optional;

/**
 * Encoded rows on their way into a fit, with what has been noticed so far.
 *
 * @param source the name of the table that they came from
 * @param isNewEncoding whether the encoding was learnt for this fit, so that a held kernel must
 *     learn its state again too
 * @param pool if the rows were queried, all that they were picked from, which is more typical than
 *     they are
 * @param warm for each field, the solution of a fit to the first of these rows; or none
 * @param remote all the rows, if the examples are only a sample of them
 */
record TrainingSet(
    String source,
    Encoding encoding,
    boolean isNewEncoding,
    Examples examples,
    List<Notice> notices,
    Optional<double[][]> pool,
    List<Solution.Start> warm,
    Optional<RemoteRows> remote) {
  TrainingSet(
      String source,
      Encoding encoding,
      boolean isNewEncoding,
      Examples examples,
      List<Notice> notices) {
    this(
        source,
        encoding,
        isNewEncoding,
        examples,
        notices,
        Optional.empty(),
        List.of(),
        Optional.empty());
  }

  TrainingSet pickedFrom(double[][] rows) {
    return new TrainingSet(
        source, encoding, isNewEncoding, examples, notices, Optional.of(rows), warm, remote);
  }

  TrainingSet startingFrom(List<Solution.Start> starts) {
    return new TrainingSet(
        source, encoding, isNewEncoding, examples, notices, pool, starts, remote);
  }

  TrainingSet sampledFrom(RemoteRows rows) {
    return new TrainingSet(
        source, encoding, isNewEncoding, examples, notices, pool, warm, Optional.of(rows));
  }

  /** With every weight so many times as large. */
  TrainingSet weighing(double scale) {
    Examples scaled =
        new Examples(
            examples.inputs(),
            examples.labels(),
            examples.names(),
            Vectors.times(scale, examples.weights()),
            examples.groups());
    return new TrainingSet(source, encoding, isNewEncoding, scaled, notices, pool, warm, remote);
  }

  Observations observations() {
    return examples.observations(encoding);
  }
}
