package io.cavity.query;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.targets.Answers;
import java.util.List;

/**
 * The rows that a {@link Query} chose, the best first.
 *
 * @param rows positions in the pool, from 0
 * @param predictions for those rows, in the same order
 */
public record Picks(
    List<Integer> rows, List<Double> scores, Answers predictions, List<Notice> notices)
    implements Noticed {}
