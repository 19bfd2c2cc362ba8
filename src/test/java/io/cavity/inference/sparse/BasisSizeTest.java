package io.cavity.inference.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BasisSizeTest {
  @Test
  void moreRowsOrClassesNeverGetALargerBasis() {
    for (int fields = 1; fields < 60; fields += 7) {
      for (double rows = 5000; rows < 1e10; rows *= 1.7) {
        int size = BasisSize.forest(rows, fields, 20);
        assertThat(size)
            .isBetween(256, 1536)
            .isGreaterThanOrEqualTo(BasisSize.forest(2 * rows, fields, 20))
            .isGreaterThanOrEqualTo(BasisSize.forest(rows, fields + 1, 20));
        assertThat(BasisSize.needed(size, rows, fields)).isBetween(256, size);
      }
    }
  }

  @Test
  void classesThatHardlyMeetGetTheLeast() {
    assertThat(BasisSize.needed(1536, 20, 7)).isEqualTo(256);
  }
}
