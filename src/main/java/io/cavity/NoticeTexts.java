package io.cavity;

import java.util.AbstractList;
import java.util.Collection;
import java.util.List;

/**
 * Internal: the {@code warnings()} of the API, an immutable list of texts that still knows the
 * notices behind them. So a public record takes one list, and gives both forms.
 */
public final class NoticeTexts extends AbstractList<String> {
  private final List<Notice> notices;

  private NoticeTexts(Collection<Notice> notices) {
    this.notices = List.copyOf(notices);
  }

  public static List<String> of(Collection<Notice> notices) {
    return new NoticeTexts(notices);
  }

  /** Plain texts, from a program or an old model file, get the code {@link Code#OTHER}. */
  public static List<Notice> behind(List<String> warnings) {
    return warnings instanceof NoticeTexts texts
        ? texts.notices
        : warnings.stream().map(text -> Notice.of(Code.OTHER, "%s", text)).toList();
  }

  public static List<String> copyOf(List<String> warnings) {
    return of(behind(warnings));
  }

  @Override
  public String get(int index) {
    return notices.get(index).text();
  }

  @Override
  public int size() {
    return notices.size();
  }
}
