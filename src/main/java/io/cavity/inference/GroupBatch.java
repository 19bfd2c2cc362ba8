package io.cavity.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Whole groups of rows, enough of them for BLAS to reach its speed.
 *
 * @param rows their positions among all rows, group after group
 * @param ends where each group ends in that list
 */
public record GroupBatch(int[] rows, int[] ends) {
  private static final int ROWS = 128;

  /** Of the groups that have more than one row. */
  public static List<GroupBatch> of(Observations data) {
    return of(data.members().stream().filter(group -> group.length > 1).toList());
  }

  public static List<GroupBatch> of(List<int[]> groups) {
    List<GroupBatch> batches = new ArrayList<>();
    for (int next = 0; next < groups.size(); ) {
      IntStream.Builder rows = IntStream.builder();
      IntStream.Builder ends = IntStream.builder();
      for (int size = 0; size < ROWS && next < groups.size(); next++) {
        Arrays.stream(groups.get(next)).forEach(rows);
        size += groups.get(next).length;
        ends.add(size);
      }
      batches.add(new GroupBatch(rows.build().toArray(), ends.build().toArray()));
    }
    return batches;
  }

  /**
   * The field at these rows, each without the sites of its own group, which share so much noise.
   */
  public Fields leavingGroupsOut(
      JointField field, double[] precisions, double[] forces, double shared) {
    List<Fields> all = new ArrayList<>();
    for (int group = 0, from = 0; group < ends.length; from = ends[group++]) {
      int to = ends[group];
      double[] own = Arrays.copyOfRange(precisions, from, to);
      all.add(field.slice(from, to).without(own, Arrays.copyOfRange(forces, from, to), shared));
    }
    return Fields.join(all);
  }

  /** Writes a field at these rows into that of all rows. */
  public void place(Fields own, Fields all) {
    for (int j = 0; j < rows.length; j++) {
      all.means()[rows[j]] = own.means()[j];
      all.variances()[rows[j]] = own.variances()[j];
    }
  }
}
