package io.cavity;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A warning or an error. Programs go by its code, place, count and settings, and people read its
 * {@link #text}. Immutable.
 *
 * @param wording the sentences, with marks: {@code {noise}} or {@code {method tap}} for a setting,
 *     {@code {#}} or {@code {# row}} for the count, and two opening braces for one
 * @param times how many cells or rows it speaks for; −1 if it counts nothing
 */
public record Notice(Code code, String wording, Place place, long times) implements Serializable {
  private static final Pattern MARK = Pattern.compile("\\{\\{|\\{(#|[a-z][a-z-]*)(?: ([^{}]+))?}");

  /** How a front end names a setting, and a value for it if the notice suggests one. */
  @FunctionalInterface
  public interface Speller {
    /** As the command line does: {@code --method tap}. */
    Speller FLAGS = (setting, value) -> "--" + setting + value.map(v -> " " + v).orElse("");

    String spell(String setting, Optional<String> value);
  }

  /**
   * Fills each {@code %s} of a template. An argument stays plain text whatever it holds, unless it
   * is a notice itself. The first {@link Place} among them is the notice's place.
   */
  public static Notice of(Code code, String template, @Nullable Object... arguments) {
    Object[] texts =
        Arrays.stream(arguments)
            .map(
                a -> a instanceof Notice part ? part.wording : String.valueOf(a).replace("{", "{{"))
            .toArray();
    Place place =
        Arrays.stream(arguments)
            .flatMap(a -> Optional.ofNullable(a instanceof Place p ? p : null).stream())
            .findFirst()
            .orElse(Place.NOWHERE);
    return new Notice(code, template.formatted(texts), place, -1);
  }

  /** The same about another place. */
  public Notice at(Place other) {
    return new Notice(code, wording, other, times);
  }

  /** The same about so many cells or rows. */
  public Notice counting(long count) {
    return new Notice(code, wording, place, count);
  }

  /** The same among more words, in whose template it is an argument. */
  public Notice within(String template, @Nullable Object... arguments) {
    Notice outer = of(code, template, arguments);
    return new Notice(code, outer.wording, place.isKnown() ? place : outer.place, times);
  }

  /** The same for a file that others may read, with only the name of its source. */
  public Notice withoutFolders() {
    String name = Place.fileName(place.source());
    return new Notice(
        code,
        wording.replace(place.source().replace("{", "{{"), name.replace("{", "{{")),
        new Place(name, place.row(), place.column()),
        times);
  }

  /** How many cells or rows it speaks for, if it counts any. */
  public OptionalLong count() {
    return times < 0 ? OptionalLong.empty() : OptionalLong.of(times);
  }

  /** The settings that it names as cause or remedy, such as "noise". */
  public List<String> settings() {
    return MARK.matcher(wording)
        .results()
        .map(mark -> mark.group(1))
        .filter(name -> name != null && !name.equals("#"))
        .distinct()
        .toList();
  }

  /** With the settings named as the command line names them. */
  public String text() {
    return text(Speller.FLAGS);
  }

  public String text(Speller speller) {
    return MARK.matcher(wording).replaceAll(mark -> Matcher.quoteReplacement(fill(mark, speller)));
  }

  private String fill(MatchResult mark, Speller speller) {
    Optional<String> rest = Optional.ofNullable(mark.group(2));
    return switch (Objects.requireNonNullElse(mark.group(1), "{")) {
      case "{" -> "{";
      case "#" -> times + rest.map(noun -> " " + noun + (times == 1 ? "" : "s")).orElse("");
      default -> speller.spell(mark.group(1), rest);
    };
  }

  @Override
  public String toString() {
    return text();
  }
}
