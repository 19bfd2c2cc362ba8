package io.cavity.table.cell;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Time zones that are given by name. */
final class Zones {
  /** Hours from UTC, of the short names with one common meaning. CST, IST and BST have several. */
  private static final Map<String, Double> OFFSETS =
      Stream.of(
              "utc gmt ut z wet=0",
              "cet west wat=1",
              "cest eet sast cat=2",
              "eest msk eat=3",
              "pkt=5",
              "wib ict=7",
              "hkt sgt awst=8",
              "jst kst=9",
              "acst=9.5",
              "aest=10",
              "acdt=10.5",
              "aedt=11",
              "nzst=12",
              "nzdt=13",
              "brt=-3",
              "edt=-4",
              "est cdt=-5",
              "mdt=-6",
              "mst pdt=-7",
              "pst akdt=-8",
              "akst=-9",
              "hst=-10")
          .map(line -> line.split("=", -1))
          .flatMap(
              parts -> Stream.of(parts[0].split(" ", -1)).map(name -> Map.entry(name, parts[1])))
          .collect(Collectors.toMap(Map.Entry::getKey, entry -> Double.valueOf(entry.getValue())));

  private static final Map<String, String> REGIONS =
      ZoneId.getAvailableZoneIds().stream()
          .filter(id -> id.contains("/"))
          .collect(Collectors.toMap(Words::fold, id -> id));

  private Zones() {}

  /** How many days the zone is ahead of UTC at a local time; NaN if its name does not say. */
  static double offset(String name, double localDays) {
    String region = REGIONS.get(name);
    if (region == null) {
      return OFFSETS.getOrDefault(name, Double.NaN) / 24;
    }
    LocalDateTime local =
        LocalDateTime.ofEpochSecond(Math.round(localDays * 86_400), 0, ZoneOffset.UTC);
    return ZoneId.of(region).getRules().getOffset(local).getTotalSeconds() / 86_400.0;
  }
}
