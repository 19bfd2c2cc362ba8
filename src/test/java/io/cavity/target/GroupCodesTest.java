package io.cavity.targets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupCodesTest {
  private static final List<String> NAMES =
      IntStream.range(0, 50_000).mapToObj(i -> "900-" + i).toList();

  @Test
  void theGroupsOfOneTableStayApart() {
    assertThat(Set.copyOf(GroupCodes.of(NAMES))).hasSameSizeAs(NAMES);
  }

  /** n names in N places leave N (1 − exp(−n/N)) = 48,827 of them filled, give or take 33. */
  @Test
  void aCodeIsOneOfAMillionAndSoNamesNobody() {
    assertThat(NAMES.stream().map(name -> GroupCodes.of(List.of(name))).distinct().count())
        .isBetween(48_700L, 48_950L);
  }

  @Test
  void theNamesInAnOlderFileBecomeTheCodesOfANewOne() {
    List<String> names = List.of("ann", "bob", "ann");
    List<String> codes = GroupCodes.of(names);
    assertThat(GroupCodes.restored(names)).isEqualTo(codes).doesNotContainAnyElementsOf(names);
    assertThat(GroupCodes.restored(codes)).isEqualTo(codes);
  }
}
